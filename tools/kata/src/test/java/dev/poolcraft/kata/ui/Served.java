package dev.poolcraft.kata.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.live.SharedVerdicts;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;

/** A course that is being served, as {@code ./kata ui} would serve it. */
final class Served implements AutoCloseable {
    private final Engine engine;
    private final Server server;

    record Reply(int status, String headers, String body) {}

    Served(Course course) throws IOException {
        engine = Engine.open(course);
        server = Server.start(course, engine, new SharedVerdicts(new Progress(course, engine)), null);
    }

    URI uri() {
        return server.uri();
    }

    String host() {
        return "Host: " + uri().getAuthority();
    }

    Reply get(String page) throws IOException {
        return send("GET " + uri().getPath() + page, host());
    }

    Reply post(String page) throws IOException {
        return send("POST " + uri().getPath() + page, host(), "Origin: http://" + uri().getAuthority());
    }

    /** Writes the request by hand, because the JDK's client neither sets a Host nor sends a path as it is. */
    Reply send(String request, String... headers) throws IOException {
        try (Socket socket = new Socket(uri().getHost(), uri().getPort())) {
            String head = request + " HTTP/1.1\r\n" + String.join("\r\n", List.of(headers));
            socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(parts[0].split(" ", 3)[1]), parts[0], parts[1]);
        }
    }

    @Override
    public void close() {
        server.close();
        engine.close();
    }
}
