- name: worker-lock-get-then-set
  step: "03.1"
  kind: race
  why: Two threads can both read IDLE before either writes BUSY, and then both hold the lock.
  edits:
    - class: Worker
      find: "return compareAndSetState(IDLE, BUSY);"
      replace: "if (getState() != IDLE) { return false; } setState(BUSY); return true;"

- name: worker-lock-reentrant
  step: "03.1"
  kind: slip
  why: A task that calls shutdown gets its own lock, takes its worker for idle and interrupts itself.
  edits:
    - class: Worker
      find: "return compareAndSetState(IDLE, BUSY);"
      replace: |
        if (compareAndSetState(IDLE, BUSY)) {
            setExclusiveOwnerThread(Thread.currentThread());
        }
        return getExclusiveOwnerThread() == Thread.currentThread();

- name: worker-release-wakes-nobody
  step: "03.1"
  kind: race
  guard: true
  why: tryRelease returns false, so AQS does not wake the thread that waits for the lock.
  edits:
    - class: Worker
      find: "setState(IDLE); return true;"
      replace: "setState(IDLE); return false;"

- name: unstarted-worker-is-busy
  step: "03.1"
  kind: slip
  why: UNSTARTED is not IDLE either, so a worker that has yet to start counts as active.
  edits:
    - class: Worker
      find: "getState() == BUSY"
      replace: "getState() != IDLE"

- name: unstarted-worker-can-be-locked
  step: "03.1"
  kind: slip
  why: Whatever is not BUSY counts as free, so an unstarted worker is taken for idle.
  edits:
    - class: Worker
      find: "return compareAndSetState(IDLE, BUSY);"
      replace: "int seen = getState(); return seen != BUSY && compareAndSetState(seen, BUSY);"

- name: worker-lock-records-its-owner
  step: "03.1"
  kind: right
  why: It records the owner for thread dumps, and starts the worker by releasing the lock.
  edits:
    - class: Worker
      members: |
        @Override
        protected boolean tryAcquire(int unused) {
            boolean won = getState() == IDLE && compareAndSetState(IDLE, BUSY);
            if (won) {
                setExclusiveOwnerThread(Thread.currentThread());
            }
            return won;
        }

        @Override
        protected boolean tryRelease(int unused) {
            setExclusiveOwnerThread(null);
            setState(IDLE);
            return true;
        }

        public void markStarted() {
            unlock();
        }

- name: is-busy-probes-the-lock
  step: "03.1"
  kind: race
  why: isBusy takes the lock to find out, and meanwhile an idle worker looks busy and misses its interrupt.
  edits:
    - class: Worker
      find: "return getState() == BUSY;"
      replace: "if (getState() == UNSTARTED) { return false; } if (tryLock()) { unlock(); return false; } return true;"

- name: release-clears-owner-last
  step: "03.1"
  kind: race
  why: One thread frees the lock, a second takes it and records itself as the owner, and the first then clears that record, so a busy worker looks idle.
  edits:
    - class: Worker
      find: "return compareAndSetState(IDLE, BUSY);"
      replace: "if (!compareAndSetState(IDLE, BUSY)) { return false; } setExclusiveOwnerThread(Thread.currentThread()); return true;"
    - class: Worker
      find: "setState(IDLE); return true;"
      replace: "setState(IDLE); setExclusiveOwnerThread(null); return true;"
    - class: Worker
      find: "getState() == BUSY"
      replace: "getState() == BUSY && getExclusiveOwnerThread() != null"

- name: idle-check-without-the-lock
  step: "03.2"
  kind: race
  guard: true
  why: The worker can start a task between the look at its state and the interrupt.
  edits:
    - class: Worker
      members: |
        public boolean interruptIfIdle() {
            if (getState() != IDLE) {
                return false;
            }
            thread.interrupt();
            return true;
        }

- name: interrupt-after-unlock
  step: "03.2"
  kind: race
  why: Once the lock is free again, the worker can start a task before the interrupt lands.
  edits:
    - class: Worker
      find: "try { thread.interrupt(); return true; } finally { unlock(); }"
      replace: "unlock(); thread.interrupt(); return true;"

- name: busy-worker-taken-for-idle
  step: "03.2"
  kind: slip
  why: The result of tryLock is ignored, so a running task is interrupted and loses its lock.
  edits:
    - class: Worker
      find: "if (!tryLock()) { return false; }"
      replace: "tryLock();"

- name: idle-interrupt-keeps-the-lock
  step: "03.2"
  kind: slip
  why: The lock is never freed, so the worker blocks for ever at its next task.
  edits:
    - class: Worker
      find: "finally { unlock(); }"
      replace: "finally { }"

- name: unstarted-worker-is-interrupted
  step: "03.2"
  kind: slip
  why: The interrupt can hit code that the thread factory runs before the worker's loop.
  edits:
    - class: Worker
      find: "if (getState() != UNSTARTED) { thread.interrupt(); }"
      replace: "thread.interrupt();"

- name: stop-spares-idle-workers
  step: "03.2"
  kind: slip
  why: Only busy workers are interrupted, so the idle ones sleep on.
  edits:
    - class: Worker
      find: "getState() != UNSTARTED"
      replace: "isBusy()"

- name: idle-interrupt-skips-a-set-flag
  step: "03.2"
  kind: right
  why: It does not interrupt a thread whose flag is set already.
  edits:
    - class: Worker
      find: "try { thread.interrupt();"
      replace: "try { if (!thread.isInterrupted()) { thread.interrupt(); }"

- name: idle-check-then-lock
  step: "03.2"
  kind: race
  why: A task can start between the look and the lock, and the caller waits for all of it.
  edits:
    - class: Worker
      find: "if (!tryLock()) { return false; }"
      replace: "if (getState() != IDLE) { return false; } lock();"

- name: worker-state-read-twice
  step: "03.2"
  kind: race
  why: A worker that finishes a task between the two reads looks neither idle nor busy.
  edits:
    - class: Worker
      find: "getState() != UNSTARTED"
      replace: "getState() == IDLE || getState() == BUSY"

- name: worker-joins-without-main-lock
  step: "03.3"
  kind: race
  guard: true
  why: A worker can join while another thread holds the main lock, and two that join at once can leave the largest size too low.
  edits:
    - class: WorkerSet
      members: |
        public void add(Worker worker) {
            workers.add(worker);
            largestSize = Math.max(largestSize, workers.size());
        }

- name: worker-leaves-without-main-lock
  step: "03.3"
  kind: race
  guard: true
  why: Two workers that leave at once add to the same old total, and one's tasks are lost.
  edits:
    - class: WorkerSet
      members: |
        public void remove(Worker worker) {
            if (workers.contains(worker)) {
                completed.absorb(worker);
                workers.remove(worker);
            }
        }

- name: worker-removed-before-absorbed
  step: "03.3"
  kind: race
  why: The worker leaves the set before its count is absorbed, and a reader in between finds its tasks in neither place.
  edits:
    - class: WorkerSet
      find: "completed.absorb(worker); workers.remove(worker);"
      replace: "workers.remove(worker); completed.absorb(worker);"

- name: tally-read-without-recheck
  step: "03.3"
  kind: race
  guard: true
  why: A worker can leave after the reader has read the old total and before it walks the set, so that its tasks are missed.
  edits:
    - class: CompletedTally
      find: "if (past == seen) { return tasks; }"
      replace: "return tasks;"

- name: tally-counts-a-leaver-twice
  step: "03.3"
  kind: race
  guard: true
  why: A worker that is absorbed but still in the set is counted in both places.
  edits:
    - class: CompletedTally
      find: "seen.latest().refersTo(worker) ? 0 : worker.completedTasks()"
      replace: "worker.completedTasks()"

- name: worker-absorbed-twice
  step: "03.3"
  kind: slip
  why: Removing a worker that has left already counts its tasks again.
  edits:
    - class: WorkerSet
      find: "if (workers.contains(worker))"
      replace: "if (worker != null)"

- name: leaver-takes-its-tasks-along
  step: "03.3"
  kind: slip
  why: A leaving worker's count is not absorbed, so the number of completed tasks falls.
  edits:
    - class: WorkerSet
      find: "completed.absorb(worker);"
      replace: ""

- name: largest-size-falls
  step: "03.3"
  kind: slip
  why: The largest size is overwritten by the current size.
  edits:
    - class: WorkerSet
      find: "Math.max(largestSize, workers.size())"
      replace: "workers.size()"

- name: active-count-by-stream
  step: "03.3"
  kind: right
  why: It counts the busy workers with a stream.
  edits:
    - class: WorkerSet
      members: |
        public int activeCount() {
            return (int) workers.stream().filter(Worker::isBusy).count();
        }

- name: membership-checked-before-the-lock
  step: "03.3"
  kind: race
  why: Two removers both find the worker, and its tasks count twice.
  edits:
    - class: WorkerSet
      find: "public void remove(Worker worker) {"
      replace: "public void remove(Worker worker) { boolean present = workers.contains(worker);"
    - class: WorkerSet
      find: "if (workers.contains(worker))"
      replace: "if (present)"

- name: wake-all-without-main-lock
  step: "03.4"
  kind: race
  guard: true
  why: The set can change in the middle of the round, and a worker that has left is interrupted.
  edits:
    - class: WorkerSet
      members: |
        public void interruptIdleWorkers() {
            workers.forEach(Worker::interruptIfIdle);
        }

- name: wake-one-without-main-lock
  step: "03.4"
  kind: race
  guard: true
  why: The one interrupt can be spent on a worker that has just left the set.
  edits:
    - class: WorkerSet
      members: |
        public void interruptOneIdleWorker() {
            for (Worker worker : workers) {
                if (worker.interruptIfIdle()) {
                    return;
                }
            }
        }

- name: stop-all-without-main-lock
  step: "03.4"
  kind: race
  guard: true
  why: The set can change in the middle of the round, and a worker that has left is interrupted.
  edits:
    - class: WorkerSet
      members: |
        public void interruptStartedWorkers() {
            workers.forEach(Worker::interruptIfStarted);
        }

- name: wake-one-gives-up-at-a-busy-worker
  step: "03.4"
  kind: slip
  why: Only the first worker is tried, so an idle one behind it is not woken.
  edits:
    - class: WorkerSet
      find: "if (worker.interruptIfIdle()) { return; }"
      replace: "worker.interruptIfIdle(); return;"

- name: wake-one-wakes-all
  step: "03.4"
  kind: slip
  why: Every idle worker is interrupted, where one would do.
  edits:
    - class: WorkerSet
      find: "if (worker.interruptIfIdle()) { return; }"
      replace: "worker.interruptIfIdle();"

- name: wake-all-hits-busy-workers
  step: "03.4"
  kind: slip
  why: An orderly shutdown interrupts running tasks.
  edits:
    - class: WorkerSet
      find: "Worker::interruptIfIdle"
      replace: "Worker::interruptIfStarted"

- name: interrupt-rounds-share-a-helper
  step: "03.4"
  kind: right
  why: One helper takes the main lock and visits workers until it is told to stop.
  edits:
    - class: WorkerSet
      members: |
        public void interruptIdleWorkers() {
            visitUntil(worker -> {
                worker.interruptIfIdle();
                return false;
            });
        }

        public void interruptOneIdleWorker() {
            visitUntil(Worker::interruptIfIdle);
        }

        private boolean visitUntil(java.util.function.Predicate<Worker> done) {
            mainLock.lock();
            try {
                return snapshot().stream().anyMatch(done);
            } finally {
                mainLock.unlock();
            }
        }

- name: wake-all-looks-without-the-lock
  step: "03.4"
  kind: race
  why: A task can start between the look and the interrupt.
  edits:
    - class: WorkerSet
      find: "workers.forEach(Worker::interruptIfIdle);"
      replace: "workers.stream().filter(worker -> !worker.isBusy()).forEach(Worker::interruptIfStarted);"

- name: wake-one-gives-up-at-an-unstarted-worker
  step: "03.4"
  kind: slip
  why: An unstarted worker is not busy, but not idle either, so nobody is woken.
  edits:
    - class: WorkerSet
      find: "if (worker.interruptIfIdle()) { return; }"
      replace: "if (!worker.isBusy()) { worker.interruptIfIdle(); return; }"

- name: flag-cleared-without-rechecking-stop
  step: "03.5"
  kind: race
  guard: true
  why: shutdownNow can run between the look at the state and the clearing, and its interrupt is wiped out.
  edits:
    - class: WorkerLoop
      members: |
        void settleInterruptFlag() {
            if (ctl.state().isAtLeast(RunState.STOP)) {
                Thread.currentThread().interrupt();
            } else {
                Thread.interrupted();
            }
        }

- name: flag-read-but-not-cleared
  step: "03.5"
  kind: slip
  why: isInterrupted only reads the flag, so one task's interrupt reaches the next.
  edits:
    - class: WorkerLoop
      find: "Thread.interrupted();"
      replace: "Thread.currentThread().isInterrupted();"

- name: flag-set-under-shutdown
  step: "03.5"
  kind: slip
  why: The flag is set under SHUTDOWN too, so an orderly shutdown interrupts every task that was still queued.
  edits:
    - class: WorkerLoop
      find: "RunState.STOP"
      replace: "RunState.SHUTDOWN"

- name: flag-only-restored-under-stop
  step: "03.5"
  kind: slip
  why: A worker that shutdownNow passed over as unstarted runs its first task uninterrupted.
  edits:
    - class: WorkerLoop
      find: "Thread.interrupted(); if (ctl.state()"
      replace: "if (Thread.interrupted() && ctl.state()"

- name: flag-look-clear-look
  step: "03.5"
  kind: right
  why: It looks at the state, clears the flag only before STOP, and looks again if it cleared anything.
  edits:
    - class: WorkerLoop
      members: |
        void settleInterruptFlag() {
            boolean stopping = ctl.state().isAtLeast(RunState.STOP);
            if (!stopping && Thread.interrupted()) {
                stopping = ctl.state().isAtLeast(RunState.STOP);
            }
            if (stopping) {
                Thread.currentThread().interrupt();
            }
        }

- name: flag-settled-before-the-lock
  step: "03.6"
  kind: race
  why: Until it holds its lock the worker is idle, so an interrupt can arrive just after the flag was cleared.
  edits:
    - class: WorkerLoop
      find: "worker.lock(); try { settleInterruptFlag();"
      replace: "settleInterruptFlag(); worker.lock(); try {"

- name: flag-never-settled
  step: "03.6"
  kind: race
  guard: true
  why: The task inherits an interrupt meant for an idle worker, or misses the one from shutdownNow.
  edits:
    - class: WorkerLoop
      find: "try { settleInterruptFlag();"
      replace: "try {"

- name: task-runs-without-the-lock
  step: "03.6"
  kind: race
  guard: true
  why: The worker looks idle while it runs a task, so an orderly shutdown interrupts the task.
  edits:
    - class: WorkerLoop
      find: "worker.lock();"
      replace: ""
    - class: WorkerLoop
      find: "worker.unlock();"
      replace: ""

- name: task-failure-swallowed
  step: "03.6"
  kind: slip
  why: Unless a hook reports it, nobody ever hears that the task failed.
  edits:
    - class: WorkerLoop
      find: "throw thrown;"
      replace: ""

- name: after-hook-misses-errors
  step: "03.6"
  kind: slip
  why: Only runtime exceptions are caught, so afterExecute takes an Error for success.
  edits:
    - class: WorkerLoop
      find: "catch (Throwable thrown)"
      replace: "catch (RuntimeException thrown)"

- name: after-hook-without-before
  step: "03.6"
  kind: slip
  why: afterExecute is called, and the task counted, although beforeExecute threw.
  edits:
    - class: WorkerLoop
      find: "hooks.beforeExecute(worker, task);"
      replace: ""
    - class: WorkerLoop
      find: "task.run();"
      replace: "hooks.beforeExecute(worker, task); task.run();"

- name: failed-task-not-counted
  step: "03.6"
  kind: slip
  why: Only tasks that return are counted.
  edits:
    - class: WorkerLoop
      find: "worker.countCompletedTask();"
      replace: ""
    - class: WorkerLoop
      find: "task.run();"
      replace: "task.run(); worker.countCompletedTask();"

- name: after-hook-in-both-branches
  step: "03.6"
  kind: right
  why: It calls afterExecute on the failing path and on the normal one, instead of in a finally block.
  edits:
    - class: WorkerLoop
      find: "throw thrown; } finally { worker.countCompletedTask(); hooks.afterExecute(worker, task, failure); }"
      replace: |
        worker.countCompletedTask();
        hooks.afterExecute(worker, task, failure);
        throw thrown;
        }
        worker.countCompletedTask();
        hooks.afterExecute(worker, task, null);

- name: worker-started-too-late
  step: "03.7"
  kind: race
  why: The worker waits for its first task while still UNSTARTED, so a shutdown passes it over and it sleeps for ever.
  edits:
    - class: WorkerLoop
      find: "worker.markStarted();"
      replace: ""
    - class: WorkerLoop
      find: "while (task != null)"
      replace: "worker.markStarted(); while (task != null)"

- name: first-task-forgotten
  step: "03.7"
  kind: slip
  why: The task that the worker was created for never runs.
  edits:
    - class: WorkerLoop
      find: "worker.takeFirstTask()"
      replace: "null"

- name: every-exit-is-abrupt
  step: "03.7"
  kind: slip
  why: A normal exit is reported as abrupt, so the worker's slot is given back a second time.
  edits:
    - class: WorkerLoop
      find: "abruptly = false;"
      replace: ""

- name: crash-not-reported
  step: "03.7"
  kind: slip
  why: A task that throws ends the thread without a word, and its slot is never given back.
  edits:
    - class: WorkerLoop
      find: "abruptly = false; } finally { exits.processWorkerExit(worker, abruptly); }"
      replace: "exits.processWorkerExit(worker, false); } finally { }"

- name: interrupt-ends-the-run-loop
  step: "03.7"
  kind: slip
  why: A task that leaves its flag set ends the worker, which still holds its slot.
  edits:
    - class: WorkerLoop
      find: "while (task != null)"
      replace: "while (task != null && !Thread.currentThread().isInterrupted())"

- name: run-loop-catches-and-rethrows
  step: "03.7"
  kind: right
  why: It reports a crash from a catch block, and a normal exit after it.
  edits:
    - class: WorkerLoop
      members: |
        public void runWorker(Worker worker) {
            worker.markStarted();
            try {
                runIfAny(worker, worker.takeFirstTask());
                while (runIfAny(worker, tasks.getTask())) {}
            } catch (Throwable crash) {
                exits.processWorkerExit(worker, true);
                throw crash;
            }
            exits.processWorkerExit(worker, false);
        }

        private boolean runIfAny(Worker worker, Runnable task) {
            if (task != null) {
                runTask(worker, task);
            }
            return task != null;
        }

- name: idle-worker-keeps-its-last-task
  step: "03.7"
  kind: slip
  why: The variable holds the finished task, and all that it refers to, until the next one comes.
  edits:
    - class: WorkerLoop
      find: "task = null; task = tasks.getTask();"
      replace: "task = tasks.getTask();"

- name: started-round-in-two-passes
  step: "03.4"
  kind: race
  why: "A worker is busy during the idle pass and idle during the busy pass, so it is never interrupted."
  edits:
    - class: WorkerSet
      imports: [java.util.ArrayList]
      members: |
        public void interruptStartedWorkers() {
            mainLock.lock();
            try {
                List<Worker> skipped = new ArrayList<>();
                for (Worker worker : workers) {
                    if (!worker.interruptIfIdle()) {
                        skipped.add(worker);
                    }
                }
                for (Worker worker : skipped) {
                    if (worker.isBusy()) {
                        worker.interruptIfStarted();
                    }
                }
            } finally {
                mainLock.unlock();
            }
        }

- name: settle-verdict-in-shared-field
  step: "03.5"
  kind: race
  why: "Worker A reads RUNNING and stores false late, just after worker B stored true at STOP. B reads false and starts its task with a clear flag."
  edits:
    - class: WorkerLoop
      members: |
        private volatile boolean stopping;
        void settleInterruptFlag() {
            Thread.interrupted();
            stopping = ctl.state().isAtLeast(RunState.STOP);
            if (stopping) {
                Thread.currentThread().interrupt();
            }
        }
