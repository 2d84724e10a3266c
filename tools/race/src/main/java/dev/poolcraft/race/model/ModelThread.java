package dev.poolcraft.race.model;

import dev.poolcraft.race.InjectedFault;
import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.VirtualClock;
import dev.poolcraft.race.run.Wait;
import dev.poolcraft.race.trace.Action;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** What {@code new Thread} makes in rewritten code. Starting it adds a fiber to the run. */
public class ModelThread extends Thread implements Fiber.Identity {

    private static final String LIFE = "life";
    private static final String INTERRUPT = "interrupt";
    private static final String PERMIT = "permit";
    private static final boolean RECORDS_STACK = Runtime.version().feature() < 24;

    final IdentityHashMap<ThreadLocal<?>, @Nullable Object> locals = new IdentityHashMap<>(2);
    final HeldLocks locks = new HeldLocks();

    /** The monitor or synchronizer that it is trying to acquire. */
    @Nullable
    Object awaitedLock;

    int number;
    private @Nullable Fiber fiber;
    private boolean interruptPending;
    private boolean permit;

    public ModelThread() {}

    public ModelThread(Runnable task) {
        super(task);
    }

    public ModelThread(String name) {
        super(name);
    }

    public ModelThread(Runnable task, String name) {
        super(task, name);
    }

    public ModelThread(ThreadGroup group, Runnable task) {
        super(group, task);
    }

    public ModelThread(ThreadGroup group, String name) {
        super(group, name);
    }

    public ModelThread(ThreadGroup group, Runnable task, String name) {
        super(group, task, name);
    }

    public ModelThread(ThreadGroup group, Runnable task, String name, long stackSize) {
        super(group, task, name, stackSize);
    }

    public ModelThread(ThreadGroup group, Runnable task, String name, long stackSize, boolean inheritLocals) {
        super(group, task, name, stackSize, inheritLocals);
    }

    /**
     * Before Java 24 a new thread records the protection domains of the whole stack that makes it, which would be a
     * twentieth of a search's time. That walk ends at a privileged call.
     */
    @SuppressWarnings("removal") // Never called on a Java that may have removed it.
    static ModelThread ofScenario(Runnable task, String name) {
        return RECORDS_STACK
                ? AccessController.doPrivileged((PrivilegedAction<ModelThread>) () -> new ModelThread(task, name))
                : new ModelThread(task, name);
    }

    static ModelThread current() {
        return (ModelThread) Fiber.current().thread;
    }

    static ModelThread of(Thread thread) {
        if (thread instanceof ModelThread modelled) {
            return modelled;
        }
        throw Hooks.unmodelled("the thread \"" + thread.getName() + "\", which a library made");
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // One fiber runs at a time.
    public void start() {
        Run run = Fiber.current().run;
        // Not the thread's own name, which may hold a counter that differs from run to run.
        long earlier = run.fibers().stream()
                .filter(other -> other.name.startsWith("worker-"))
                .count();
        startAs("worker-" + (earlier + 1));
    }

    void startAs(String column) {
        if (fiber != null) {
            throw new IllegalThreadStateException();
        }
        Fiber starter = Fiber.current();
        addTo(starter.run, column).catchUpWith(starter);
        note(LIFE, Access.UNORDERED_WRITE);
    }

    Fiber addTo(Run run, String column) {
        fiber = run.add(column, this, this::live);
        return fiber;
    }

    @SuppressWarnings("DoNotCall") // Calling run() here is what starting means.
    private void live() {
        try {
            run();
        } catch (Throwable thrown) {
            die(thrown);
        }
        note(LIFE, Access.UNORDERED_WRITE);
    }

    /** With no handler to take it, an exception fails the test unless the scenario expects some. */
    private void die(Throwable thrown) {
        Fiber dying = Fiber.current();
        dying.run.trace.remark(dying, Action.DIE, "dies of " + thrown.getClass().getSimpleName());
        UncaughtExceptionHandler handler = getUncaughtExceptionHandler();
        if (!(handler instanceof ThreadGroup)) {
            try {
                handler.uncaughtException(this, thrown);
            } catch (RuntimeException | Error ignoredAsTheJvmDoes) {
                dying.run.throwIfOver();
            }
        } else if (dying.run.uncaught != null
                && !(thrown instanceof AssertionError || thrown instanceof LinkageError)) {
            dying.run.uncaught.add(thrown);
        } else if (!InjectedFault.caused(thrown)) {
            throw dying.run.fail(Halt.thrown(thrown));
        }
    }

    @Override
    public void interrupt() {
        note(INTERRUPT, Access.WRITE);
        interruptPending = true;
    }

    @Override
    public boolean isInterrupted() {
        note(INTERRUPT, interruptPending ? Access.READ : Access.UNORDERED_READ);
        return interruptPending;
    }

    @Override
    public boolean interruptPending() {
        return interruptPending;
    }

    @Override
    public void setInterruptPending() {
        interruptPending = true;
    }

    boolean clearInterrupt() {
        note(INTERRUPT, interruptPending ? Access.UPDATE : Access.UNORDERED_READ);
        boolean was = interruptPending;
        interruptPending = false;
        return was;
    }

    void throwIfInterrupted() throws InterruptedException {
        if (clearInterrupt()) {
            throw new InterruptedException();
        }
    }

    void park(long deadline) {
        Fiber parker = Fiber.current();
        note(INTERRUPT, Access.UNORDERED_READ);
        note(PERMIT, Access.UNORDERED_WRITE);
        parker.block(new Wait(() -> permit, deadline, true, parker.site().name().startsWith("park")));
        note(PERMIT, Access.READ);
        permit = false;
    }

    void unpark() {
        note(PERMIT, Access.WRITE);
        permit = fiber != null;
    }

    @Override
    public State getState() {
        note(LIFE, Access.UNORDERED_READ);
        if (fiber == null) {
            return State.NEW;
        }
        if (fiber.ended()) {
            Fiber.current().catchUpWith(fiber);
            return State.TERMINATED;
        }
        Wait wait = fiber.waiting();
        if (wait == null) {
            return State.RUNNABLE;
        }
        return wait.deadline() == VirtualClock.NEVER ? State.WAITING : State.TIMED_WAITING;
    }

    /** Unlike {@link #getState}, has no effect on the run. */
    boolean running() {
        return fiber != null && !fiber.ended();
    }

    Fiber fiber() {
        if (fiber == null) {
            throw new IllegalArgumentException("The thread \"" + getName() + "\" has not been started");
        }
        return fiber;
    }

    String column() {
        return fiber == null ? "a new thread" : fiber.name;
    }

    @Override
    @SuppressWarnings("deprecation") // Since Java 19.
    public long getId() {
        return hashCode();
    }

    @Override
    public int hashCode() {
        number = Hooks.stableHash(number);
        return number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    private void note(String part, Access access) {
        Fiber caller = Fiber.current();
        caller.run.memory.access(caller, caller.run.memory.cell(this, part), access);
    }
}
