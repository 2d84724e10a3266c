package dev.poolcraft.stress;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;

/** An actor may not declare exceptions. One that escapes it is reported as an error, as is a wait that never ends. */
final class Unchecked {
    private Unchecked() {}

    static <T> T call(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static void put(BlockingQueue<Payload> queue, Payload payload) {
        call(() -> {
            queue.put(payload);
            return payload;
        });
    }
}
