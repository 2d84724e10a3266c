package dev.poolcraft.race.run;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The rule that a scenario which never mentions time must finish without a time-out in the code under test. */
public final class PollingCheck {

    private static final String PROMISE = "A waiting thread is woken, and does not poll or rely on a time-out";

    /** A nap of up to this long, after another thread got in the way, is a back-off. */
    private static final long LONGEST_BACK_OFF_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private boolean timed;
    private @Nullable Throwable firstPoll;

    PollingCheck() {}

    /** Says that time is part of this scenario. */
    public void allow() {
        timed = true;
    }

    /** Called by a fiber whose timed wait has just run out. */
    void timedOut(Fiber fiber, long nanos) {
        Site site = fiber.site;
        timed |= site.origin() == Origin.SCENARIO;
        boolean backOff = fiber.run.cursor.preempted
                && nanos <= LONGEST_BACK_OFF_NANOS
                && (site.name().equals("sleep") || site.name().startsWith("park"));
        if (!timed && firstPoll == null && site.origin() == Origin.UNDER_TEST && !backOff) {
            firstPoll = new AssertionError(
                    fiber.name + " went on only because this wait ran out. If that is meant, call race.letTimePass().");
        }
    }

    /** Called at the end of a run, because any other failure is the better lesson. */
    void check(Run run) {
        if (!timed && firstPoll != null) {
            throw run.fail(new Halt(Halt.Kind.BROKEN_PROMISE, PROMISE, firstPoll));
        }
    }
}
