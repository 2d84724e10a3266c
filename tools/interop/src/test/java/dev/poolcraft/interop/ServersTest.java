package dev.poolcraft.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.sun.net.httpserver.HttpServer;
import dev.poolcraft.Growth;
import dev.poolcraft.PoolStats;
import dev.poolcraft.Pools;
import dev.poolcraft.StopReport;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.jdk.PoolcraftExecutor;
import jakarta.servlet.GenericServlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.Query;
import javax.management.QueryExp;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.ExecutorThreadPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The JDK's HTTP server, Tomcat and Jetty serve requests on our threads. */
@Timeout(120)
class ServersTest {
    @TempDir
    Path folder;

    private static ThreadPoolBuilder web(int threads) {
        return ThreadPool.builder().name("web").threads(threads).queueCapacity(100);
    }

    @Test
    @SuppressWarnings("AddressSelection") // A numeric address is looked up nowhere.
    void theJdksServerShedsOverloadAndAnswersEveryAcceptedRequestWhileThePoolStops() throws Exception {
        ThreadPool pool = ThreadPool.builder()
                .threads(1, 4)
                .growth(Growth.THREADS_FIRST)
                .queueCapacity(6)
                .build();
        CompletableFuture<String> slowDatabase = new CompletableFuture<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(Loopback.HOST, 0), 0);
        server.setExecutor(pool);
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = slowDatabase.join().getBytes(UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        try {
            int port = server.getAddress().getPort();
            Semaphore shed = new Semaphore(0);
            List<CompletableFuture<String>> answers = Stream.generate(() -> Loopback.request(port))
                    .limit(40)
                    .map(answer -> answer.exceptionally(connectionClosed -> {
                        shed.release();
                        return "shed";
                    }))
                    .toList();
            shed.acquire(30);
            assertThat(pool.stats())
                    .returns(4, PoolStats::threads)
                    .returns(6, PoolStats::queued)
                    .returns(30L, PoolStats::rejected);

            pool.shutdown();
            assertThatThrownBy(Loopback.request(port)::get).hasCauseInstanceOf(IOException.class);
            slowDatabase.complete("served");
            assertThat(pool.stop(Duration.ofMinutes(2))).isEqualTo(new StopReport(true, List.of(), List.of()));
            assertThat(answers.stream().map(CompletableFuture::join).filter("served"::equals))
                    .hasSize(10);
        } finally {
            slowDatabase.complete("too late");
            server.stop(0);
            pool.shutdownNow();
        }
    }

    @Test
    void tomcatsFiguresAreRightForTheJdkTypedPoolAlone() throws Exception {
        try (PoolcraftExecutor typed = new PoolcraftExecutor(web(3));
                ThreadPool plain = web(3).build()) {
            typed.prestartAllCoreThreads();
            assertThat(figuresFromTomcatOn(typed)).isEqualTo("[web, 3, 1]");
            assertThat(figuresFromTomcatOn(plain)).isEqualTo("[web, -1, -1]");
        }
    }

    /** Returns what a request sees: its pool's name, and the threads and busy threads in Tomcat's MBean. */
    private String figuresFromTomcatOn(Executor executor) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", Loopback.HOST);
        tomcat.getConnector().getProtocolHandler().setExecutor(executor);
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "figures", new Figures()).addMapping("/");
        tomcat.start();
        try {
            return Loopback.request(tomcat.getConnector().getLocalPort()).get();
        } finally {
            tomcat.stop();
            tomcat.destroy();
            System.clearProperty("catalina.home"); // The next Tomcat would make this test's folder again.
            System.clearProperty("catalina.base");
        }
    }

    private static final class Figures extends GenericServlet {
        @Override
        public void service(ServletRequest request, ServletResponse response) throws IOException, ServletException {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            List<Object> figures = new ArrayList<>();
            figures.add(Thread.currentThread().getName().replaceAll("-\\d+", ""));
            try {
                QueryExp ofThisPort = Query.eq(Query.attr("localPort"), Query.value(request.getLocalPort()));
                ObjectName pool = Iterables.getOnlyElement(
                        server.queryNames(new ObjectName("*:type=ThreadPool,name=*"), ofThisPort));
                figures.add(server.getAttribute(pool, "currentThreadCount"));
                figures.add(server.getAttribute(pool, "currentThreadsBusy"));
            } catch (JMException unreadable) {
                throw new ServletException(unreadable);
            }
            response.getWriter().print(figures);
        }
    }

    @Test
    void jettyRunsOnTheJdkTypedPoolAndReadsAndStopsIt() throws Exception {
        PoolcraftExecutor executor = new PoolcraftExecutor(web(12).queueCapacity(Pools.UNBOUNDED));
        ExecutorThreadPool threads = new ExecutorThreadPool(executor);
        Server jetty = new Server(threads);
        ServerConnector connector = new ServerConnector(jetty, 1, 1);
        connector.setHost(Loopback.HOST);
        jetty.addConnector(connector);
        jetty.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                response.write(true, UTF_8.encode(Thread.currentThread().getName()), callback);
                return true;
            }
        });
        jetty.start();
        try {
            executor.prestartAllCoreThreads();
            String servedBy = Loopback.request(connector.getLocalPort()).get();
            assertThat(executor.poolcraft().dump().toString()).contains(servedBy);
            assertThat(threads.getThreads()).isEqualTo(12).isEqualTo(threads.getMaxThreads());
            assertThat(threads.getIdleThreads()).isLessThan(12);
        } finally {
            jetty.stop();
        }
        jetty.join();
        assertThat(executor.isTerminated()).isTrue();
    }
}
