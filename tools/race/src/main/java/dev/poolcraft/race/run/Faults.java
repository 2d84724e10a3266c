package dev.poolcraft.race.run;

import dev.poolcraft.race.FaultOption;
import dev.poolcraft.race.InjectedFault;
import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.trace.Action;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Optional;

/** Makes allocations fail, within the window that the scenario has opened. The first failure is a move. */
public final class Faults {

    private final Run run;
    private List<FaultOption> options = List.of();
    private boolean open;
    private boolean injected;
    private boolean heapIsFull;

    Faults(Run run) {
        this.run = run;
    }

    public void start(FaultOption... wanted) {
        if (!run.program.injectsFaults) {
            throw new IllegalStateException("startFaults needs @RaceTest(faults = true)");
        }
        options = List.of(wanted);
        open = true;
    }

    public void stop() {
        open = false;
        heapIsFull = false;
    }

    public boolean injected() {
        return injected;
    }

    /** An allocation or a fault point. One {@code inLibrary}, in a JDK class, fails only for the code under test. */
    public void allocate(Fiber fiber, boolean inLibrary) {
        boolean mayFail =
                open && (heapIsFull || !injected) && !fiber.muted() && (!inLibrary || isCalledByCodeUnderTest());
        if (!mayFail || !(heapIsFull || run.decide(fiber, Move.Kind.FAIL, true))) {
            return;
        }
        InjectedFault fault = new InjectedFault();
        if (!injected) {
            run.givens.add("an OutOfMemoryError is injected " + place(run.program.rewrittenFrames(fault)));
        }
        injected = true;
        heapIsFull = options.contains(FaultOption.HEAP_STAYS_FULL);
        run.trace.remark(fiber, Action.MISHAP, "runs out of memory");
        throw fault;
    }

    /** The node with which a thread queues for a lock or waits on a condition. */
    public void allocateWaitNode(Fiber fiber) {
        if (open && !options.contains(FaultOption.SPARE_LOCKS)) {
            allocate(fiber, true);
        }
    }

    private boolean isCalledByCodeUnderTest() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackFrame::getClassName)
                        .map(run.program::originOf)
                        .filter(origin -> origin != null && origin != Origin.JDK_LIBRARY)
                        .findFirst())
                .filter(origin -> origin != Origin.SCENARIO)
                .isPresent();
    }

    /** Such as "at Workers.java:42, in HashMap.resize". */
    private String place(List<StackTraceElement> stack) {
        StackTraceElement innermost = stack.get(0);
        Optional<StackTraceElement> caller = stack.stream()
                .filter(frame -> run.program.originOf(frame.getClassName()) != Origin.JDK_LIBRARY)
                .findFirst();
        StackTraceElement line = caller.orElse(innermost);
        String library = ", in " + Program.simpleName(innermost.getClassName()) + "." + innermost.getMethodName();
        return "at " + line.getFileName() + ":" + line.getLineNumber() + (line.equals(innermost) ? "" : library);
    }
}
