package dev.poolcraft.kata.jvm;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The child's end of a {@link ResidentJvm}. It halts this JVM when the runner goes away, however busy the JVM is.
 *
 * @param <R> the requests that the runner sends
 */
public final class RunnerLink<R> {
    private final Channel channel = new Channel(System.in, new FileOutputStream(FileDescriptor.out));
    private final BlockingQueue<R> requests = new LinkedBlockingQueue<>();

    private RunnerLink() {}

    /** Takes over this JVM's standard input. */
    public static <R> RunnerLink<R> open(Class<R> requestType) {
        RunnerLink<R> link = new RunnerLink<>();
        System.setIn(InputStream.nullInputStream());
        Thread reader = new Thread(() -> link.read(requestType), "kata-requests");
        reader.setDaemon(true);
        reader.start();
        return link;
    }

    private void read(Class<R> requestType) {
        try {
            while (true) {
                requests.add(channel.receive(requestType));
            }
        } catch (IOException runnerHasGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    public R nextRequest() {
        while (true) {
            try {
                return requests.take();
            } catch (InterruptedException ignored) {
                // Only the code under test could have sent this.
            }
        }
    }

    public void send(Object message) {
        try {
            channel.send(message);
        } catch (IOException runnerHasGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Sends a message that no other can follow, and ends this JVM. */
    public void sendLast(Object message) {
        synchronized (channel) {
            send(message);
            Runtime.getRuntime().halt(1);
        }
    }
}
