package dev.poolcraft.ctl;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The pool's run state and worker count. They share one atomic int, so that "still running, and still below the limit"
 * is checked and acted on in a single compare-and-set.
 *
 * <p>The count is of slots, not of live threads: a worker is counted before its thread exists, and gives up its slot
 * before its thread ends.
 */
public final class Ctl {
    /** The largest worker count: 2<sup>29</sup> - 1. */
    public static final int MAX_WORKERS = CtlBits.COUNT_MASK;

    /** A state and a count that held at the same instant. Both may have changed by the time you look at them. */
    public record Snapshot(RunState state, int workerCount) {
        private static final int SHARED_COUNTS = 256;
        private static final List<Snapshot> SHARED = withSharedCounts();

        /** Returns whether the pool was accepting tasks. */
        public boolean isRunning() {
            return state == RunState.RUNNING;
        }

        /** Returns a cached snapshot for a small count, so that a worker can read ctl and leave when out of memory. */
        @SuppressWarnings("EnumOrdinal")
        static Snapshot of(RunState state, int workerCount) {
            return workerCount < SHARED_COUNTS
                    ? SHARED.get(state.ordinal() * SHARED_COUNTS + workerCount)
                    : new Snapshot(state, workerCount);
        }

        private static List<Snapshot> withSharedCounts() {
            List<Snapshot> all = new ArrayList<>();
            for (RunState state : RunState.values()) {
                for (int count = 0; count < SHARED_COUNTS; count++) {
                    all.add(new Snapshot(state, count));
                }
            }
            return List.copyOf(all);
        }
    }

    private final AtomicInteger word;

    /** Starts out running, with no workers. */
    public Ctl() {
        this(RunState.RUNNING, 0);
    }

    /** Starts out part-way through a pool's life. */
    public Ctl(RunState state, int workerCount) {
        if (workerCount < 0 || workerCount > MAX_WORKERS) {
            throw new IllegalArgumentException(
                    "workerCount must be from 0 to " + MAX_WORKERS + ", but is " + workerCount);
        }
        this.word = new AtomicInteger(CtlBits.pack(state, workerCount));
    }

    /** Reads the state and the count together. */
    public Snapshot read() {
        int now = word.get();
        // This is read three times for each task. RUNNING is state 0, so a running pool's word is simply its count.
        if (now >= 0 && now < Snapshot.SHARED_COUNTS) {
            return Snapshot.SHARED.get(now);
        }
        return Snapshot.of(CtlBits.stateOf(now), CtlBits.countOf(now));
    }

    /** Reads the state alone. */
    public RunState state() {
        return CtlBits.stateOf(word.get());
    }

    /** Reads the count alone. */
    public int workerCount() {
        return CtlBits.countOf(word.get());
    }

    /**
     * Adds one to the count, provided that state and count are still as seen and the count is below {@link
     * #MAX_WORKERS}.
     *
     * @return whether it did
     */
    public boolean tryAddWorker(Snapshot seen) {
        // One more than the largest count would carry into the state bits.
        return seen.workerCount() < MAX_WORKERS && tryChangeCount(seen, +1);
    }

    /**
     * Takes one from the count, provided that state and count are still as seen. The caller holds a slot.
     *
     * @return whether it did
     */
    public boolean tryRemoveWorker(Snapshot seen) {
        return tryChangeCount(seen, -1);
    }

    /** Takes one from the count, whatever other threads are doing. The caller holds a slot. */
    public void removeWorker() {
        word.decrementAndGet();
    }

    private boolean tryChangeCount(Snapshot seen, int change) {
        int expected = CtlBits.pack(seen.state(), seen.workerCount());
        return word.compareAndSet(expected, expected + change);
    }

    /**
     * Moves to the target state if that is a {@linkplain RunState#canMoveTo legal move} from the current one, and
     * otherwise does nothing. The count is kept, even while other threads change it.
     */
    public void advanceTo(RunState target) {
        while (true) {
            int now = word.get();
            if (!CtlBits.stateOf(now).canMoveTo(target)) {
                return;
            }
            // A plain set would undo a count change made since the read.
            if (word.compareAndSet(now, CtlBits.pack(target, CtlBits.countOf(now)))) {
                return;
            }
        }
    }

    /**
     * Moves to TIDYING, provided that state and count are still as seen, the move is legal and the count is zero. Of
     * all threads that try, one wins, and that one runs the {@code terminated} hook.
     *
     * @return whether this call made the move
     */
    public boolean tryTidy(Snapshot seen) {
        return seen.workerCount() == 0
                && seen.state().canMoveTo(RunState.TIDYING)
                && word.compareAndSet(CtlBits.pack(seen.state(), 0), CtlBits.pack(RunState.TIDYING, 0));
    }
}
