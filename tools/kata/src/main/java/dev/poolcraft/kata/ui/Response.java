package dev.poolcraft.kata.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.poolcraft.kata.html.Option;
import dev.poolcraft.kata.html.Templates;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a request is answered with. */
@SuppressWarnings("ArrayRecordComponent") // Sent once, and never compared.
record Response(int status, byte[] body, Map<String, String> headers) {

    private record Page(String title, List<Option> navigation, String body, boolean hasDiagrams) {}

    /** Mermaid styles its drawings inline. No script runs but our own files, and nothing is fetched from elsewhere. */
    private static final Map<String, String> ALWAYS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
                    + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "Referrer-Policy",
            "same-origin",
            "X-Content-Type-Options",
            "nosniff",
            "Cache-Control",
            "no-store");

    static Response of(String type, byte[] body) {
        return new Response(HttpURLConnection.HTTP_OK, body, Map.of("Content-Type", type));
    }

    static Response of(String type, String text) {
        return of(type + "; charset=utf-8", text.getBytes(UTF_8));
    }

    /** A part of a page, which its script puts in place. */
    static Response fragment(String template, Object model) {
        return of("text/html", Templates.render(template, model));
    }

    /** A whole page, with the navigation bar. */
    static Response page(String title, String template, Object model) {
        return page(title, null, template, model);
    }

    static Response page(String title, @Nullable NavigationEntry current, String template, Object model) {
        String body = Templates.render(template, model);
        List<Option> navigation = Option.all(List.of(NavigationEntry.values()), entry -> entry.title, current);
        return fragment("ui/page", new Page(title, navigation, body, body.contains("<pre class=\"diagram\">")));
    }

    static Response redirect(String address) {
        return of("text/plain", "").withStatus(HttpURLConnection.HTTP_SEE_OTHER).with("Location", address);
    }

    Response withStatus(int newStatus) {
        return new Response(newStatus, body, headers);
    }

    Response with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Response(status, body, more);
    }

    void sendTo(HttpExchange exchange) throws IOException {
        ALWAYS.forEach(exchange.getResponseHeaders()::set);
        headers.forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }
}
