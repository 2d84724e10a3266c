- name: thread-run-instead-of-start
  step: "01.1"
  kind: slip
  why: Thread.run is an ordinary call, so the task runs on the caller.
  edits:
    - class: ThreadPerTaskExecutor
      find: "thread.start();"
      replace: "thread.run();"

- name: declined-thread-drops-the-task
  step: "01.1"
  kind: slip
  why: The caller is never told that the task will not run.
  edits:
    - class: ThreadPerTaskExecutor
      find: "throw new RejectedExecutionException(\"The thread factory returned no thread for \" + task);"
      replace: "return;"

- name: null-task-gets-a-thread
  step: "01.1"
  kind: slip
  why: A thread accepts a null task and does nothing, which hides the caller's bug.
  edits:
    - class: ThreadPerTaskExecutor
      find: "requireNonNull(task, \"task is null\")"
      replace: "task"

- name: thread-number-get-then-set
  step: "01.2"
  kind: race
  guard: true
  why: Two callers can read the same number before either stores the next.
  edits:
    - class: NamedThreadFactory
      find: "Thread thread = detachedThread(task, prefix + \"-\" + threadsMade.incrementAndGet());"
      replace: |
        long number = threadsMade.get() + 1;
        threadsMade.set(number);
        Thread thread = detachedThread(task, prefix + "-" + number);

- name: thread-inherits-daemon-status
  step: "01.2"
  kind: slip
  why: Whoever submits first decides whether the JVM waits for the pool.
  edits:
    - class: NamedThreadFactory
      find: "thread.setDaemon(daemon);"
      replace: ""

- name: thread-inherits-priority
  step: "01.2"
  kind: slip
  why: One low-priority submitter slows every later task on that thread.
  edits:
    - class: NamedThreadFactory
      find: "thread.setPriority(Thread.NORM_PRIORITY);"
      replace: ""

- name: thread-inherits-class-loader
  step: "01.2"
  kind: slip
  why: The thread keeps its first submitter's classes in memory for life.
  edits:
    - class: NamedThreadFactory
      find: "thread.setContextClassLoader(contextLoader);"
      replace: ""

- name: thread-inherits-thread-locals
  step: "01.2"
  kind: slip
  why: A plain new Thread copies the submitter's inheritable thread-locals, and later tasks see them.
  edits:
    - class: NamedThreadFactory
      find: "Thread thread = detachedThread(task,"
      replace: "Thread thread = new Thread(task,"

- name: null-class-loader-not-set
  step: "01.2"
  kind: slip
  why: A factory that has no class loader lets its threads keep the submitter's.
  edits:
    - class: NamedThreadFactory
      find: "thread.setContextClassLoader(contextLoader);"
      replace: "if (contextLoader != null) { thread.setContextClassLoader(contextLoader); }"

- name: thread-number-under-a-monitor
  step: "01.2"
  kind: right
  why: It uses a plain counter in a synchronized method.
  edits:
    - class: NamedThreadFactory
      find: "threadsMade.incrementAndGet()"
      replace: "nextNumber()"
    - class: NamedThreadFactory
      members: |
        private long lastNumber;

        private synchronized long nextNumber() {
            return ++lastNumber;
        }

- name: outcome-check-then-set
  step: "01.3"
  kind: race
  guard: true
  why: Two threads can both see PENDING, and the second overwrites a result that has been read.
  edits:
    - class: TaskFuture
      find: "if (movePhase(Phase.PENDING, Phase.COMPLETING)) {"
      replace: |
        if (phase == Phase.PENDING) {
            phase = Phase.COMPLETING;

- name: phase-before-outcome
  step: "01.3"
  kind: race
  guard: true
  why: A reader can see SUCCEEDED and fetch the outcome before it is stored.
  edits:
    - class: TaskFuture
      find: "outcome = result; phase = end;"
      replace: |
        phase = end;
        outcome = result;

- name: outcome-before-the-claim
  step: "01.3"
  kind: slip
  why: The outcome is stored before the compare-and-set, so a caller that loses has already overwritten the winner's.
  edits:
    - class: TaskFuture
      members: |
        private void complete(Phase end, @Nullable Object result) {
            outcome = result;
            if (movePhase(Phase.PENDING, end)) {
                finish();
            }
        }

- name: report-while-completing
  step: "01.3"
  kind: race
  guard: true
  why: report does not wait for COMPLETING to end, so it can read the outcome before the winner has stored it.
  edits:
    - class: TaskFuture
      find: "while (phase == Phase.COMPLETING) { Thread.yield(); }"
      replace: ""

- name: phase-not-volatile
  step: "01.3"
  kind: race
  guard: true
  why: With a plain phase field, nothing orders the write of the outcome before a read of it.
  edits:
    - class: TaskFuture
      find: "private volatile Phase phase"
      replace: "private Phase phase"

- name: complete-without-finish
  step: "01.3"
  kind: slip
  why: complete never calls finish, so nobody wakes the waiters or calls done.
  edits:
    - class: TaskFuture
      find: "phase = end; finish();"
      replace: "phase = end;"

- name: failure-told-by-type
  step: "01.3"
  kind: slip
  why: A task that returns an exception is taken to have thrown it.
  edits:
    - class: TaskFuture
      find: "if (phase == Phase.FAILED) { throw"
      replace: "if (outcome instanceof Throwable) { throw"

- name: report-spins-1000-times
  step: "01.3"
  kind: race
  why: The spin gives up after 1,000 rounds, so get returns null if the winner is preempted for longer than that.
  edits:
    - class: TaskFuture
      find: "while (phase == Phase.COMPLETING) { Thread.yield(); }"
      replace: "for (int i = 0; i < 1000 && phase == Phase.COMPLETING; i++) { Thread.onSpinWait(); }"

- name: complete-under-a-monitor
  step: "01.3"
  kind: race
  why: The monitor keeps other calls of complete out, but cancel moves the phase without it, and its move is overwritten.
  edits:
    - class: TaskFuture
      members: |
        private void complete(Phase end, @Nullable Object result) {
            synchronized (this) {
                if (phase != Phase.PENDING) {
                    return;
                }
                outcome = result;
                phase = end;
            }
            finish();
        }

- name: run-without-the-claim
  step: "01.4"
  kind: race
  guard: true
  why: The future is still pending while its task runs, so a second thread runs the task too.
  edits:
    - class: TaskFuture
      find: "if (!claimRunner()) { return; }"
      replace: "claimRunner();"

- name: pending-checked-before-the-claim
  step: "01.4"
  kind: race
  guard: true
  why: A whole run can come and go between the check and the claim, and the task runs twice.
  edits:
    - class: TaskFuture
      find: "if (!claimRunner()) { return; } try { Callable<V> task = pendingTask();"
      replace: |
        Callable<V> task = pendingTask();
        if (!claimRunner()) {
            return;
        }
        try {

- name: runner-check-then-set
  step: "01.4"
  kind: race
  guard: true
  why: Two threads can both see that there is no runner.
  edits:
    - class: TaskFuture
      find: "return RUNNER.compareAndSet(this, (Thread) null, Thread.currentThread());"
      replace: |
        if (runner != null) {
            return false;
        }
        runner = Thread.currentThread();
        return true;

- name: run-lets-errors-escape
  step: "01.4"
  kind: slip
  why: An Error kills the worker and leaves the future pending for ever.
  edits:
    - class: TaskFuture
      find: "value = task.call(); } catch (Throwable failure)"
      replace: |
        value = task.call();
        } catch (Exception failure)

- name: run-keeps-the-claim
  step: "01.4"
  kind: slip
  why: The claim is never given back, so the future keeps hold of a thread that has moved on.
  edits:
    - class: TaskFuture
      find: "set(value); } finally { releaseRunner(); }"
      replace: |
        set(value);
        } finally {
        }

- name: run-releases-a-lost-claim
  step: "01.4"
  kind: slip
  why: The loser frees the winner's claim, so a third call runs the task again.
  edits:
    - class: TaskFuture
      find: "if (!claimRunner()) { return; } try {"
      replace: "try { if (!claimRunner()) { return; }"

- name: run-skips-the-phase
  step: "01.4"
  kind: race
  why: run checks only that the task is still there, but that field is cleared after the phase has moved, so a future that is done can still start its task.
  edits:
    - class: TaskFuture
      find: "pendingTask(); if (task == null) { return; }"
      replace: "callable; if (task == null) { return; }"

- name: done-checked-outside-the-lock
  step: "01.5"
  kind: race
  guard: true
  why: The signal can come between the check and the wait, and the waiter sleeps for ever.
  edits:
    - class: TaskFuture
      members: |
        private boolean awaitDone(Deadline deadline) throws InterruptedException {
            WaitingRoom waiting = openRoom();
            while (!isDone()) {
                if (deadline.hasPassed()) {
                    return false;
                }
                waiting.lock.lockInterruptibly();
                try {
                    deadline.await(waiting.ended);
                } finally {
                    waiting.lock.unlock();
                }
            }
            return true;
        }

- name: future-waits-once
  step: "01.5"
  kind: race
  guard: true
  why: await may return for no reason, and with an if in place of a while, get then gives up too early.
  edits:
    - class: TaskFuture
      find: "while (!isDone()) {"
      replace: "if (!isDone()) {"
    - class: TaskFuture
      find: "deadline.await(waiting.ended); } return true;"
      replace: |
        deadline.await(waiting.ended);
        }
        return isDone();

- name: future-wakes-one-waiter
  step: "01.5"
  kind: slip
  why: The end of a future concerns every waiter, and signal wakes only one.
  edits:
    - class: TaskFuture
      find: "signalAll()"
      replace: "signal()"

- name: future-wakes-nobody
  step: "01.5"
  kind: slip
  why: Nobody signals, so the waiters sleep on although the future has ended.
  edits:
    - class: TaskFuture
      find: "waiting.ended.signalAll();"
      replace: ""

- name: two-waiting-rooms
  step: "01.5"
  kind: race
  guard: true
  why: Two waiters that arrive together each create a waiting room, and only the second room is ever signalled.
  edits:
    - class: TaskFuture
      find: "ROOM.compareAndSet(this, (WaitingRoom) null, new WaitingRoom());"
      replace: "room = new WaitingRoom();"

- name: get-polls
  step: "01.5"
  kind: slip
  why: A waiter that sleeps and looks again is late by up to a whole sleep, and wakes for nothing.
  edits:
    - class: TaskFuture
      members: |
        private boolean awaitDone(Deadline deadline) throws InterruptedException {
            while (!isDone() && !deadline.hasPassed()) {
                Thread.sleep(100);
            }
            return isDone();
        }

- name: get-ignores-interrupts
  step: "01.5"
  kind: slip
  why: A thread that waits for a result can then never be stopped.
  edits:
    - class: TaskFuture
      find: "deadline.await(waiting.ended);"
      replace: |
        if (deadline.isTimed()) {
            deadline.await(waiting.ended);
        } else {
            waiting.ended.awaitUninterruptibly();
        }

- name: timed-out-waiter-keeps-the-lock
  step: "01.5"
  kind: slip
  why: Without a finally, the early return leaves the room locked for good.
  edits:
    - class: TaskFuture
      find: "return true; } finally { waiting.lock.unlock(); }"
      replace: |
        waiting.lock.unlock();
            return true;
        } catch (InterruptedException e) {
            waiting.lock.unlock();
            throw e;
        }

- name: late-waiter-times-out
  step: "01.5"
  kind: race
  why: A waiter that wakes after its deadline times out, although the future ended in time.
  edits:
    - class: TaskFuture
      find: "return true; } finally { waiting"
      replace: "return !deadline.hasPassed(); } finally { waiting"

- name: future-waits-on-a-monitor
  step: "01.5"
  kind: right
  why: It uses synchronized, wait and notifyAll on the waiting room itself.
  edits:
    - class: TaskFuture
      members: |
        private boolean awaitDone(Deadline deadline) throws InterruptedException {
            WaitingRoom waiting = openRoom();
            synchronized (waiting) {
                while (!isDone() && !deadline.hasPassed()) {
                    if (deadline.isTimed()) {
                        TimeUnit.NANOSECONDS.timedWait(waiting, deadline.nanosLeft());
                    } else {
                        waiting.wait();
                    }
                }
            }
            return isDone();
        }

        private void wakeWaiters(WaitingRoom waiting) {
            synchronized (waiting) {
                waiting.notifyAll();
            }
        }

- name: future-waits-on-a-latch
  step: "01.5"
  kind: right
  why: A latch remembers that it was opened, so no wake-up can be lost.
  edits:
    - class: TaskFuture
      imports: [java.util.concurrent.CountDownLatch]
      members: |
        private final CountDownLatch latch = new CountDownLatch(1);

        private boolean awaitDone(Deadline deadline) throws InterruptedException {
            openRoom();
            return isDone() || latch.await(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        }

        private void wakeWaiters(WaitingRoom waiting) {
            latch.countDown();
        }

- name: future-parks-its-waiters
  step: "01.5"
  kind: right
  why: Waiters add themselves to a list and park, much as in the JDK.
  edits:
    - class: TaskFuture
      imports: [java.util.Queue, java.util.concurrent.ConcurrentLinkedQueue, java.util.concurrent.locks.LockSupport]
      members: |
        private final Queue<Thread> parked = new ConcurrentLinkedQueue<>();

        private boolean awaitDone(Deadline deadline) throws InterruptedException {
            openRoom();
            parked.add(Thread.currentThread());
            try {
                while (!isDone() && !deadline.hasPassed()) {
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                    if (deadline.isTimed()) {
                        LockSupport.parkNanos(this, deadline.nanosLeft());
                    } else {
                        LockSupport.park(this);
                    }
                }
                return isDone();
            } finally {
                parked.remove(Thread.currentThread());
            }
        }

        private void wakeWaiters(WaitingRoom waiting) {
            parked.forEach(LockSupport::unpark);
        }

- name: time-out-comes-before-the-interrupt
  step: "01.5"
  kind: right
  why: With no time left it does not wait, so it leaves a pending interrupt for the next call that does.
  edits:
    - class: TaskFuture
      find: "waiting.lock.lockInterruptibly();"
      replace: "waiting.lock.lock();"

- name: room-not-volatile
  step: "01.5"
  kind: race
  guard: true
  why: With a plain room field, finish can miss a waiter that has just opened the room and found the future pending.
  edits:
    - class: TaskFuture
      find: "private volatile @Nullable WaitingRoom room;"
      replace: "private @Nullable WaitingRoom room;"

- name: future-spins-then-sleeps
  step: "01.5"
  kind: right
  why: It spins briefly before the real wait.
  edits:
    - class: TaskFuture
      find: "WaitingRoom waiting = openRoom();"
      replace: "for (int i = 0; i < 500 && !isDone(); i++) { Thread.onSpinWait(); } WaitingRoom waiting = openRoom();"

- name: await-done-restarts-timeout
  step: "01.5"
  kind: race
  why: Each spurious wake-up starts the full wait again, so a get(1 s) that is woken at 0.9 s returns at 1.9 s, or never if that repeats.
  edits:
    - class: TaskFuture
      find: "while (!isDone()) { if (deadline.hasPassed()) { return false; } deadline.await(waiting.ended); }"
      replace: |
        long nanos = deadline.nanosLeft();
        while (!isDone()) {
            if (!deadline.isTimed()) {
                waiting.ended.await();
            } else if (!waiting.ended.await(nanos, TimeUnit.NANOSECONDS)) {
                return isDone();
            }
        }

- name: wake-chain-broken-by-timeout
  step: "01.5"
  kind: race
  why: Waiters pass the signal along. A timed waiter gets the only signal just before its deadline and the lock just after, returns without passing it on, and the untimed waiter behind it sleeps for ever.
  edits:
    - class: TaskFuture
      find: "if (deadline.hasPassed()) { return false; } deadline.await(waiting.ended); }"
      replace: "deadline.await(waiting.ended); if (deadline.hasPassed()) { return isDone(); } } waiting.ended.signal();"
    - class: TaskFuture
      find: "signalAll()"
      replace: "signal()"

- name: late-cancel-interrupt
  step: "01.6"
  kind: race
  guard: true
  why: The runner leaves before the canceller has sent its interrupt, which then hits the thread's next task.
  edits:
    - class: TaskFuture
      find: "while (phase == Phase.INTERRUPTING) { Thread.yield(); }"
      replace: ""

- name: cancel-skips-interrupting
  step: "01.6"
  kind: race
  guard: true
  why: Without the INTERRUPTING phase the runner cannot know that an interrupt is still on its way.
  edits:
    - class: TaskFuture
      find: "mayInterruptIfRunning ? Phase.INTERRUPTING : Phase.CANCELLED"
      replace: "Phase.CANCELLED"

- name: cancel-check-then-set
  step: "01.6"
  kind: race
  guard: true
  why: The task can finish between the check and the write, and the future then ends twice.
  edits:
    - class: TaskFuture
      find: "if (!movePhase(Phase.PENDING, mayInterruptIfRunning ? Phase.INTERRUPTING : Phase.CANCELLED)) { return false; }"
      replace: |
        if (phase != Phase.PENDING) {
            return false;
        }
        phase = mayInterruptIfRunning ? Phase.INTERRUPTING : Phase.CANCELLED;

- name: runner-read-twice
  step: "01.6"
  kind: race
  guard: true
  why: The runner can clear the field between the null check and the call.
  edits:
    - class: TaskFuture
      find: "running.interrupt();"
      replace: "runner.interrupt();"

- name: runner-read-before-the-cancel
  step: "01.6"
  kind: race
  why: A task that starts between the read and the move is cancelled but never interrupted.
  edits:
    - class: TaskFuture
      find: "Thread running = runner;"
      replace: ""
    - class: TaskFuture
      find: "public boolean cancel(boolean mayInterruptIfRunning) {"
      replace: |
        public boolean cancel(boolean mayInterruptIfRunning) {
            Thread running = runner;

- name: cancelled-task-still-starts
  step: "01.6"
  kind: race
  guard: true
  why: cancel clears the task's field only after it has moved the phase, so a runner that ignores the phase can start a cancelled task.
  edits:
    - class: TaskFuture
      find: "return isDone() ? null : callable;"
      replace: "return callable;"

- name: cancel-always-interrupts
  step: "01.6"
  kind: slip
  why: cancel(false) interrupts a running task, although it promises to leave it alone.
  edits:
    - class: TaskFuture
      find: "mayInterruptIfRunning && running != null"
      replace: "running != null"

- name: cancel-without-finish
  step: "01.6"
  kind: slip
  why: cancel never calls finish, so the waiters sleep on although the future has ended.
  edits:
    - class: TaskFuture
      find: "phase = Phase.CANCELLED; finish();"
      replace: "phase = Phase.CANCELLED;"

- name: cancel-stays-interrupting
  step: "01.6"
  kind: slip
  why: The phase never leaves INTERRUPTING, so the runner spins for ever.
  edits:
    - class: TaskFuture
      find: "phase = Phase.CANCELLED; finish();"
      replace: "finish();"

- name: finish-while-interrupting
  step: "01.6"
  kind: slip
  why: finish is called before the move to CANCELLED, so the runner spins for as long as done() takes, and for ever if it throws.
  edits:
    - class: TaskFuture
      find: "phase = Phase.CANCELLED; finish();"
      replace: "finish(); phase = Phase.CANCELLED;"

- name: runner-clears-the-flag
  step: "01.6"
  kind: slip
  why: The runner clears its interrupt flag, although the interrupt may have come from a pool that is stopping.
  edits:
    - class: TaskFuture
      find: "while (phase == Phase.INTERRUPTING) { Thread.yield(); }"
      replace: "while (phase == Phase.INTERRUPTING) { Thread.yield(); } Thread.interrupted();"

- name: cancel-wait-sleeps-and-swallows
  step: "01.6"
  kind: race
  why: The runner sleeps and catches InterruptedException, which swallows an interrupt from a pool that is stopping.
  edits:
    - class: TaskFuture
      find: "while (phase == Phase.INTERRUPTING) { Thread.yield(); }"
      replace: "while (phase == Phase.INTERRUPTING) { try { Thread.sleep(1); } catch (InterruptedException expected) { continue; } }"

- name: cancel-handshake-with-safety-limit
  step: "01.6"
  kind: race
  why: If the canceller is held up for over 50 ms between reading the runner and interrupting it, the runner gives up waiting and the interrupt hits whatever it runs next.
  edits:
    - class: TaskFuture
      members: |
        private void awaitCancelInterrupt() {
            Deadline limit = Deadline.after(50, TimeUnit.MILLISECONDS);
            while (phase == Phase.INTERRUPTING && !limit.hasPassed()) {
                Thread.yield();
            }
        }

- name: periodic-runs-overlap
  step: "01.7"
  kind: race
  guard: true
  why: Without the claim, two threads can be inside the task at once.
  edits:
    - class: TaskFuture
      find: "if (!claimRunner()) { return false; }"
      replace: "claimRunner();"

- name: reset-sets-the-value
  step: "01.7"
  kind: slip
  why: Setting a value ends the future, so there is no second run.
  edits:
    - class: TaskFuture
      find: "return false; } task.call();"
      replace: |
        return false;
        }
        set(task.call());

- name: reset-misses-a-cancel
  step: "01.7"
  kind: slip
  why: A task that is cancelled while it runs is scheduled again.
  edits:
    - class: TaskFuture
      find: "return false; } task.call();"
      replace: |
        return false;
        }
        task.call();
        return true;

- name: reset-releases-a-lost-claim
  step: "01.7"
  kind: slip
  why: The loser frees the winner's claim, so the next run overlaps this one.
  edits:
    - class: TaskFuture
      find: "if (!claimRunner()) { return false; } try {"
      replace: "try { if (!claimRunner()) { return false; }"

- name: reset-checks-before-the-claim
  step: "01.7"
  kind: race
  why: Another run can fail between the check and the claim, and the task of an ended future runs.
  edits:
    - class: TaskFuture
      find: "if (!claimRunner()) { return false; } try { Callable<V> task = pendingTask();"
      replace: "Callable<V> task = pendingTask(); if (!claimRunner()) { return false; } try {"

- name: reset-lets-errors-escape
  step: "01.7"
  kind: slip
  why: An Error kills the worker and leaves the future pending.
  edits:
    - class: TaskFuture
      find: "task.call(); } catch (Throwable failure) { setException(failure); } finally"
      replace: "task.call(); } catch (Exception failure) { setException(failure); } finally"

- name: submit-bypasses-new-task-for
  step: "01.8"
  kind: slip
  why: A subclass's own kind of future is never used.
  edits:
    - class: BaseExecutorService
      find: "start(newTaskFor(requireNonNull(task, \"task is null\")))"
      replace: "start(new TaskFuture<>(task))"

- name: submit-hides-the-future
  step: "01.8"
  kind: slip
  why: The pool sees only a lambda, so it cannot cancel the future of a task that it drops.
  edits:
    - class: BaseExecutorService
      find: "execute(future);"
      replace: "execute(() -> future.run());"

- name: submit-loses-the-result
  step: "01.8"
  kind: slip
  why: The future yields null in place of the given result.
  edits:
    - class: BaseExecutorService
      find: "requireNonNull(task, \"task is null\"), result)"
      replace: "task, null)"

- name: submit-runnable-through-callable
  step: "01.8"
  kind: slip
  why: A runnable with a result is adapted to a callable, so a subclass that overrides newTaskFor(Runnable, T) does not get its own future used.
  edits:
    - class: BaseExecutorService
      find: "return start(newTaskFor(requireNonNull(task, \"task is null\"), result));"
      replace: |
        requireNonNull(task, "task is null");
        return submit(() -> { task.run(); return result; });

- name: invoke-all-leaves-tasks-running
  step: "01.9"
  kind: slip
  why: After a time-out the late tasks run on, and their futures are not done.
  edits:
    - class: BaseExecutorService
      find: "if (!allEnded) { Futures.cancelAll(futures); }"
      replace: ""

- name: invoke-all-cancels-only-on-time-out
  step: "01.9"
  kind: slip
  why: After an interrupt or a rejection the caller has no futures, so nobody can stop the tasks.
  edits:
    - class: BaseExecutorService
      find: "boolean allEnded = false;"
      replace: "boolean allEnded = true;"

- name: invoke-all-stops-at-a-failure
  step: "01.9"
  kind: slip
  why: One failed task gets the others cancelled.
  edits:
    - class: BaseExecutorService
      find: "catch (ExecutionException | CancellationException endedBadly) { return true;"
      replace: |
        catch (ExecutionException | CancellationException endedBadly) {
            return false;

- name: invoke-all-restarts-the-clock
  step: "01.9"
  kind: slip
  why: Each task gets the whole timeout afresh, so the call can take many times as long.
  edits:
    - class: BaseExecutorService
      find: "for (int i = futures.size() - 1; i >= 0; i--) { if (!awaitEnd(futures.get(i), deadline))"
      replace: |
        long timeout = deadline.nanosLeft();
        for (int i = futures.size() - 1; i >= 0; i--) {
            if (!awaitEnd(futures.get(i), deadline.isTimed() ? Deadline.after(timeout, NANOSECONDS) : deadline))

- name: invoke-all-executes-after-the-deadline
  step: "01.9"
  kind: slip
  why: An executor that runs tasks on the caller then works through all of them, however late it is.
  edits:
    - class: BaseExecutorService
      find: "if (deadline.hasPassed()) { return false; }"
      replace: ""

- name: cancel-all-oldest-first
  step: "01.9"
  kind: slip
  why: Interrupting the oldest task first frees its worker, which starts a later task that is not yet cancelled.
  edits:
    - class: Futures
      find: "for (int i = futures.size() - 1; i >= 0; i--)"
      replace: "for (int i = 0; i < futures.size(); i++)"

- name: invoke-all-bypasses-new-task-for
  step: "01.9"
  kind: slip
  why: A subclass's own kind of future is never used for a batch.
  edits:
    - class: BaseExecutorService
      find: "futures.add(newTaskFor(task));"
      replace: "futures.add(new TaskFuture<>(task));"

- name: invoke-all-executes-then-checks
  step: "01.9"
  kind: slip
  why: The first task is executed even if the deadline has passed already.
  edits:
    - class: BaseExecutorService
      find: "if (deadline.hasPassed()) { return false; } execute(task);"
      replace: "execute(task); if (deadline.hasPassed()) { return false; }"

- name: invoke-all-rounds-the-time-down
  step: "01.9"
  kind: slip
  why: Less than a millisecond counts as no time, so tasks are cancelled before the deadline.
  edits:
    - class: BaseExecutorService
      find: "future.get(deadline.nanosLeft(), NANOSECONDS);"
      replace: "future.get(deadline.nanosLeft() / 1_000_000, TimeUnit.MILLISECONDS);"

- name: invoke-all-in-one-method
  step: "01.9"
  kind: right
  why: It waits in task order, always with a timed get, and always cancels at the end.
  edits:
    - class: BaseExecutorService
      members: |
        private <T extends @Nullable Object> List<Future<T>> runAll(List<Callable<T>> tasks, Deadline deadline)
                throws InterruptedException {
            List<RunnableFuture<T>> futures = tasks.stream().map(task -> newTaskFor(task)).toList();
            try {
                futures.stream().takeWhile(future -> !deadline.hasPassed()).forEach(this::execute);
                for (Future<T> future : futures) {
                    try {
                        future.get(deadline.nanosLeft(), NANOSECONDS);
                    } catch (ExecutionException | CancellationException | TimeoutException keptInTheFuture) {
                        // The caller finds it there.
                    }
                }
                return new ArrayList<>(futures);
            } finally {
                futures.forEach(future -> future.cancel(true));
            }
        }

- name: invoke-all-sleep-polls
  step: "01.9"
  kind: slip
  why: invokeAll polls, and is up to 10 ms late.
  edits:
    - class: BaseExecutorService
      members: |
        private static boolean awaitEnd(Future<?> future, Deadline deadline) throws InterruptedException {
            while (!future.isDone()) {
                if (deadline.hasPassed()) {
                    return false;
                }
                NANOSECONDS.sleep(Math.min(deadline.nanosLeft(), 10_000_000));
            }
            return true;
        }

- name: announced-on-submit
  step: "01.10"
  kind: slip
  why: Futures are queued as they are submitted, so they come back in that order, ended or not.
  edits:
    - class: TaskCompletionService
      find: "executor.execute(new Envelope(future));"
      replace: |
        executor.execute(future);
        ended.add(future);

- name: dropped-task-stays-pending
  step: "01.10"
  kind: slip
  why: The future of a dropped task is not cancelled, so whoever takes it waits for ever in get.
  edits:
    - class: TaskCompletionService
      find: "future.cancel(false);"
      replace: ""

- name: announced-before-it-is-done
  step: "01.10"
  kind: race
  guard: true
  why: A taker can get the future of a dropped task before it has been cancelled.
  edits:
    - class: TaskCompletionService
      find: "future.cancel(false); ended.add(future);"
      replace: |
        ended.add(future);
        future.cancel(false);

- name: never-announced
  step: "01.10"
  kind: slip
  why: The future is never put into the queue, so take waits for ever.
  edits:
    - class: TaskCompletionService
      find: "ended.add(future);"
      replace: ""

- name: announced-with-put
  step: "01.10"
  kind: slip
  why: On an interrupted thread put throws, and the future is never announced.
  edits:
    - class: TaskCompletionService
      find: "ended.add(future);"
      replace: "try { ended.put(future); } catch (InterruptedException e) { Thread.currentThread().interrupt(); }"

- name: invoke-any-takes-a-failure
  step: "01.11"
  kind: slip
  why: The first task to end wins even if it failed.
  edits:
    - class: BaseExecutorService
      find: "lastFailure = failed.getCause();"
      replace: "throw failed;"

- name: invoke-any-leaves-the-losers
  step: "01.11"
  kind: slip
  why: The other tasks are not cancelled, so they keep their threads although nobody wants their results.
  edits:
    - class: BaseExecutorService
      find: "Futures.cancelAll(started);"
      replace: ""

- name: invoke-any-starts-everything
  step: "01.11"
  kind: slip
  why: Tasks are started although a success is already waiting.
  edits:
    - class: BaseExecutorService
      find: "while (ended == null && started.size() < tasks.size()) { if (!started.isEmpty() && deadline.hasPassed()) { break; } started.add(completions.submit(tasks.get(started.size()))); ended = completions.poll(); }"
      replace: |
        while (started.size() < tasks.size() && !deadline.hasPassed()) {
            started.add(completions.submit(tasks.get(started.size())));
        }

- name: invoke-any-trips-on-a-dropped-task
  step: "01.11"
  kind: slip
  why: One dropped task ends the whole call with a CancellationException.
  edits:
    - class: BaseExecutorService
      find: "lastFailure = dropped;"
      replace: "throw dropped;"

- name: invoke-any-restarts-the-clock
  step: "01.11"
  kind: slip
  why: After each failure the whole time-out starts again.
  edits:
    - class: BaseExecutorService
      find: "Throwable lastFailure = null;"
      replace: |
        Throwable lastFailure = null;
        long timeout = deadline.nanosLeft();
    - class: BaseExecutorService
      find: "nextToEnd(completions, tasks, started, deadline)"
      replace: "nextToEnd(completions, tasks, started, deadline.isTimed() ? Deadline.after(timeout, NANOSECONDS) : deadline)"

- name: invoke-any-starts-after-the-deadline
  step: "01.11"
  kind: slip
  why: Tasks are submitted after the deadline, so an executor that runs them on the caller works through them all.
  edits:
    - class: BaseExecutorService
      find: "if (!started.isEmpty() && deadline.hasPassed()) { break; }"
      replace: ""

- name: invoke-any-passes-over-null
  step: "01.11"
  kind: slip
  why: A task that returns null has succeeded, but counts as failed.
  edits:
    - class: BaseExecutorService
      find: "return nextToEnd(completions, tasks, started, deadline).get();"
      replace: "T value = nextToEnd(completions, tasks, started, deadline).get(); if (value != null) { return value; }"

- name: complete-null-shortcut-unguarded
  step: "01.3"
  kind: race
  why: "For a null result, a rival ends the future between the check and the plain write. Both call finish, and the rival's outcome is misreported."
  edits:
    - class: TaskFuture
      members: |
        private void complete(Phase end, @Nullable Object result) {
            if (result == null) {
                if (phase == Phase.PENDING) {
                    phase = end;
                    finish();
                }
                return;
            }
            if (movePhase(Phase.PENDING, Phase.COMPLETING)) {
                outcome = result;
                phase = end;
                finish();
            }
        }

- name: losing-cancel-helps-the-winner
  step: "01.6"
  kind: race
  why: "A second cancel moves INTERRUPTING on to CANCELLED before the first has interrupted. The runner leaves, and the interrupt hits its next task."
  edits:
    - class: TaskFuture
      members: |
        public boolean cancel(boolean mayInterruptIfRunning) {
            if (!movePhase(Phase.PENDING, mayInterruptIfRunning ? Phase.INTERRUPTING : Phase.CANCELLED)) {
                movePhase(Phase.INTERRUPTING, Phase.CANCELLED);
                return false;
            }
            try {
                Thread running = runner;
                if (mayInterruptIfRunning && running != null) {
                    running.interrupt();
                }
            } finally {
                phase = Phase.CANCELLED;
                finish();
            }
            return true;
        }
