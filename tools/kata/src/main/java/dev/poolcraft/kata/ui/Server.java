package dev.poolcraft.kata.ui;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.live.SharedVerdicts;
import java.io.IOException;
import java.net.BindException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Listens on loopback, turns away every request that is not from the learner's own page, and routes the rest. */
public final class Server implements AutoCloseable {
    private final HttpServer http;
    private final Address address;
    private final Map<String, Routes.Handler> routes;
    private final ExecutorService handlers = Executors.newCachedThreadPool();

    private Server(HttpServer http, Address address, Map<String, Routes.Handler> routes) {
        this.http = http;
        this.address = address;
        this.routes = routes;
    }

    /** With no {@code port}, it takes the one that it had last time if that is free, and otherwise any. */
    public static Server start(Course course, Engine engine, SharedVerdicts verdicts, @Nullable Integer port)
            throws IOException {
        // Without this, an answer's body waits 40 ms for its headers to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Address last = Address.remembered(course);
        HttpServer http = listen(port == null ? last.port() : port, port == null);
        Server server = new Server(
                http, new Address(http.getAddress().getPort(), last.token()), Routes.of(course, engine, verdicts));
        server.address.remember(course);
        http.createContext("/", server::handle);
        http.setExecutor(server.handlers);
        http.start();
        return server;
    }

    private static HttpServer listen(int port, boolean orAnyOther) throws IOException {
        try {
            return HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (BindException taken) {
            if (!orAnyOther) {
                throw new UserError(
                        "Port " + port + " cannot be used (" + taken.getMessage()
                                + "). Choose another, or leave out --port.",
                        taken);
            }
            return listen(0, false);
        }
    }

    /** With its token. */
    public URI uri() {
        return address.uri();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            answer(exchange).sendTo(exchange);
        }
    }

    private Response answer(HttpExchange exchange) {
        if (!isFromOwnPage(exchange.getRequestHeaders())) {
            return refusal(HttpURLConnection.HTTP_FORBIDDEN, "Only the course's own page may use this address.");
        }
        String[] path = exchange.getRequestURI().getRawPath().split("/", 3);
        if (path.length < 3 || !address.isToken(path[1])) {
            return refusal(
                    HttpURLConnection.HTTP_FORBIDDEN,
                    "Open the whole address that './kata ui' printed, with its token.");
        }
        String method = exchange.getRequestMethod();
        Routes.Handler handler = routes.get(method + " " + path[2]);
        if (handler == null) {
            return problem(method, HttpURLConnection.HTTP_NOT_FOUND, "There is no such page.");
        }
        try {
            return handler.answer(Query.parse(exchange.getRequestURI().getRawQuery()));
        } catch (UserError e) {
            return problem(method, HttpURLConnection.HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
        } catch (CompileFailure e) {
            return problem(
                    method, HttpURLConnection.HTTP_BAD_REQUEST, e.failure().message());
        } catch (IOException | InterruptedException | RuntimeException e) {
            return problem(method, HttpURLConnection.HTTP_INTERNAL_ERROR, "The runner failed: " + e);
        }
    }

    private boolean isFromOwnPage(Headers headers) {
        List<String> hosts = headers.getOrDefault("Host", List.of());
        return hosts.size() == 1
                && address.isOwnHost(hosts.get(0))
                && headers.getOrDefault("Origin", List.of()).stream().allMatch(("http://" + hosts.get(0))::equals);
    }

    private static Response refusal(int status, String message) {
        return Response.of("text/plain", message).withStatus(status);
    }

    /** Scripts ask with POST, and show the text themselves. */
    private static Response problem(String method, int status, String message) {
        return method.equals("GET")
                ? Response.page("Poolcraft", "ui/problem", Map.of("message", message))
                        .withStatus(status)
                : refusal(status, message);
    }

    @Override
    public void close() {
        http.stop(0);
        handlers.shutdownNow();
    }
}
