package dev.poolcraft.testkit.scenario;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.race.Race;
import dev.poolcraft.testkit.scenario.Operation.Interrupts;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread of a scenario, which performs its operations in turn and is held to the rules that all of them share. */
final class Caller {
    private final Race race;
    private final List<Operation> operations;
    private @Nullable Thread thread;
    private int finished;

    /** Whether it has been sent a stray interrupt that no exception has yet reported. */
    private boolean interrupted;

    /** The latest time by which the current operation, if it is timed, has to give up. */
    private @Nullable Duration due;

    Caller(Race race, List<Operation> operations) {
        this.race = race;
        this.operations = operations;
    }

    void start(String name, boolean atomic) {
        thread = atomic ? race.rival(name, this::performAll) : race.thread(name, this::performAll);
    }

    private void performAll() throws Throwable {
        for (Operation operation : operations) {
            try {
                operation.body.run();
            } catch (InterruptedException thrown) {
                if (!interrupted || operation.interrupts != Interrupts.END_THE_WAIT) {
                    throw thrown;
                }
                interrupted = false;
                race.promise("Whoever throws InterruptedException clears the flag", !Thread.interrupted());
            }
            race.promise("Every lock is freed, however a call ends", race.locksHeld() == 0);
            due = null;
            finished++;
        }
    }

    Thread thread() {
        return requireNonNull(thread);
    }

    boolean isFinished() {
        return finished == operations.size();
    }

    int operationsFinished() {
        return finished;
    }

    /** The operation that it has yet to finish. */
    Operation current() {
        return operations.get(finished);
    }

    boolean takesStrayInterrupts() {
        for (Operation operation : operations) {
            if (operation.interrupts == Interrupts.LEFT_TO_THE_LAYER) {
                return false;
            }
        }
        return true;
    }

    void interrupt() {
        thread().interrupt();
        interrupted = true;
    }

    boolean wasInterrupted() {
        return interrupted;
    }

    Duration due() {
        return requireNonNull(due);
    }

    /** Called when all is quiet: checks that it has a reason to wait if it has not finished. */
    void checkAtRest() {
        if (isFinished()) {
            return;
        }
        Operation waiting = current();
        if (interrupted && waiting.interrupts == Interrupts.END_THE_WAIT) {
            failAsStuck("An interrupt ends the wait of " + waiting.name);
        }
        if (!waiting.mayWait.getAsBoolean()) {
            failAsStuck(waiting.returnPromise);
        }
        if (due == null) {
            due = race.elapsed().plus(Layer.LIMIT);
        }
    }

    void failAsStuck(String promise) {
        race.mustFinish(promise);
        if (thread().getState() != Thread.State.TIMED_WAITING) {
            // Ending in a deadlock makes the report say where each thread waits.
            race.await(thread());
        }
        race.promise(promise, false);
    }

    void checkInterruptFlag() {
        if (takesStrayInterrupts()) {
            race.promise(
                    interrupted
                            ? "No interrupt is swallowed: the call throws InterruptedException or leaves the flag set"
                            : "A thread that nobody interrupted ends with its flag clear",
                    thread().isInterrupted() == interrupted);
        }
    }
}
