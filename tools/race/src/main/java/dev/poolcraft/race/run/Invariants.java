package dev.poolcraft.race.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The conditions that must hold between any two steps of a run. */
public final class Invariants {

    private record Invariant(String promise, BooleanSupplier holds) {}

    private final List<Invariant> all = new ArrayList<>();
    private final Run run;
    private @Nullable Fiber observer;

    Invariants(Run run) {
        this.run = run;
    }

    public void add(String promise, BooleanSupplier holds, Supplier<Thread> observerThread) {
        if (observer == null) {
            observer = new Fiber(run, Limits.MOST_FIBERS, "invariant", observerThread.get(), () -> {}, true);
            observer.mute();
        }
        all.add(new Invariant(promise, holds));
    }

    /** Runs them as a fiber of their own, so that they cannot re-enter a lock that the caller holds. */
    void check(Fiber caller) {
        if (all.isEmpty()) {
            return;
        }
        CarrierThread carrier = (CarrierThread) Thread.currentThread();
        carrier.fiber = observer;
        try {
            for (int i = 0; i < all.size(); i++) {
                check(all.get(i));
            }
        } finally {
            carrier.fiber = caller;
        }
    }

    private void check(Invariant invariant) {
        try {
            if (!invariant.holds().getAsBoolean()) {
                throw run.fail(new Halt(Halt.Kind.BROKEN_PROMISE, invariant.promise(), null));
            }
        } catch (WouldWait skipped) {
            // It is checked again at the next step.
        } catch (RuntimeException | AssertionError thrown) {
            throw run.fail(new Halt(Halt.Kind.BROKEN_PROMISE, invariant.promise(), thrown));
        }
    }
}
