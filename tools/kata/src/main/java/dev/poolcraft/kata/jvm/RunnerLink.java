package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.verdict.Verdict;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;

/** The child's end of a {@link ResidentJvm}. It halts this JVM when the runner goes away, however busy the JVM is. */
public final class RunnerLink {
    private final Channel channel = new Channel(System.in, new FileOutputStream(FileDescriptor.out));

    /**
     * Takes over this JVM's standard input. The handlers are called on a thread of their own, and must not block.
     *
     * @param onCancel is called when the runner no longer wants the answer to its latest request
     */
    public <R> void listen(Class<R> requestType, Consumer<R> onRequest, Runnable onCancel) {
        System.setIn(InputStream.nullInputStream());
        Thread reader = new Thread(() -> read(requestType, onRequest, onCancel), "kata-requests");
        reader.setDaemon(true);
        reader.start();
    }

    private <R> void read(Class<R> requestType, Consumer<R> onRequest, Runnable onCancel) {
        try {
            while (true) {
                Optional.ofNullable(channel.receive(requestType)).ifPresentOrElse(onRequest, onCancel);
            }
        } catch (IOException runnerHasGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    public void send(Reply reply) {
        try {
            channel.send(reply);
        } catch (IOException runnerHasGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Sends a verdict that no other reply can follow, and ends this JVM. */
    public void sendLast(Verdict verdict) {
        synchronized (channel) {
            send(Reply.finished(verdict, false));
            Runtime.getRuntime().halt(1);
        }
    }
}
