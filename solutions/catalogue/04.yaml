- name: two-submitters-pass-the-limit
  step: "04.1"
  kind: race
  guard: true
  why: The count is checked once and then raised from whatever it has become, so two submitters share the last slot.
  edits:
    - class: WorkerStarter
      members: |
        boolean reserveSlot(@Nullable Runnable firstTask, SizeLimit limit) {
            if (ctl.workerCount() >= limit.of(limits.get())) {
                return false;
            }
            while (true) {
                Ctl.Snapshot now = ctl.read();
                if (!admitsWorker(now.state(), firstTask)) {
                    return false;
                }
                if (ctl.tryAddWorker(now)) {
                    return true;
                }
            }
        }

- name: slot-checks-the-state-once
  step: "04.1"
  kind: race
  guard: true
  why: A shutdown between the look at the state and the compare-and-set goes unnoticed.
  edits:
    - class: WorkerStarter
      find: "while (true) {"
      replace: "if (!admitsWorker(ctl.state(), firstTask)) { return false; } while (true) {"
    - class: WorkerStarter
      find: "!admitsWorker(now.state(), firstTask) ||"
      replace: ""

- name: slot-given-up-after-a-lost-race
  step: "04.1"
  kind: race
  guard: true
  why: A failed compare-and-set is taken for a full pool, although there is still room.
  edits:
    - class: WorkerStarter
      find: "if (ctl.tryAddWorker(now)) { return true; }"
      replace: "return ctl.tryAddWorker(now);"

- name: slot-swapped-from-a-fresh-read
  step: "04.1"
  kind: race
  why: The compare-and-set expects a second snapshot, which was never checked against the limit or the state.
  edits:
    - class: WorkerStarter
      find: "ctl.tryAddWorker(now)"
      replace: "ctl.tryAddWorker(ctl.read())"

- name: first-task-accepted-under-shutdown
  step: "04.1"
  kind: slip
  why: A new task gets into a shut-down pool as the first task of a worker.
  edits:
    - class: WorkerStarter
      find: "firstTask == null &&"
      replace: ""

- name: no-worker-under-shutdown
  step: "04.1"
  kind: slip
  why: A shut-down pool admits no worker at all, so if its last worker crashes, the queued tasks never run.
  edits:
    - class: WorkerStarter
      find: "|| (state == RunState.SHUTDOWN && firstTask == null && !queue.isEmpty())"
      replace: ""

- name: worker-admitted-with-nothing-to-do
  step: "04.1"
  kind: slip
  why: A shut-down pool with an empty queue keeps replacing workers that leave at once.
  edits:
    - class: WorkerStarter
      find: "firstTask == null && !queue.isEmpty()"
      replace: "firstTask == null"

- name: limit-off-by-one
  step: "04.1"
  kind: slip
  why: A pool that has reached its limit gains one more worker.
  edits:
    - class: WorkerStarter
      find: "now.workerCount() >= most"
      replace: "now.workerCount() > most"

- name: reserve-slot-in-a-do-while
  step: "04.1"
  kind: right
  why: It decides by a switch on the state, and retries in a do-while loop.
  edits:
    - class: WorkerStarter
      members: |
        boolean admitsWorker(RunState state, @Nullable Runnable firstTask) {
            return switch (state) {
                case RUNNING -> true;
                case SHUTDOWN -> firstTask == null && queue.size() > 0;
                default -> false;
            };
        }

        boolean reserveSlot(@Nullable Runnable firstTask, SizeLimit limit) {
            Ctl.Snapshot seen;
            do {
                seen = ctl.read();
                if (seen.workerCount() >= limit.of(limits.get()) || !admitsWorker(seen.state(), firstTask)) {
                    return false;
                }
            } while (!ctl.tryAddWorker(seen));
            return true;
        }

- name: slot-tried-twice
  step: "04.1"
  kind: race
  why: The loop gives up after two lost races, so a task is refused although there is room.
  edits:
    - class: WorkerStarter
      find: "while (true) { Ctl.Snapshot now"
      replace: "for (int i = 0; i < 2; i++) { Ctl.Snapshot now"
    - class: WorkerStarter
      find: "if (ctl.tryAddWorker(now)) { return true; } }"
      replace: "if (ctl.tryAddWorker(now)) { return true; } } return false;"

- name: no-recheck-under-the-main-lock
  step: "04.2"
  kind: race
  guard: true
  why: The pool can stop while the factory makes the thread, and the worker joins it all the same.
  edits:
    - class: WorkerStarter
      find: "if (!admitsWorker(ctl.state(), firstTask)) { return false; }"
      replace: ""

- name: register-checks-outside-the-lock
  step: "04.2"
  kind: race
  guard: true
  why: A whole shutdown fits between the check and the addition.
  edits:
    - class: WorkerStarter
      find: "workers.mainLock().lock();"
      replace: ""
    - class: WorkerStarter
      find: "workers.mainLock().unlock();"
      replace: ""

- name: register-only-while-running
  step: "04.2"
  kind: slip
  why: The worker that a shut-down pool needs for its queue is turned away.
  edits:
    - class: WorkerStarter
      find: "!admitsWorker(ctl.state(), firstTask)"
      replace: "ctl.state() != RunState.RUNNING"

- name: register-with-one-exit
  step: "04.2"
  kind: right
  why: It keeps the answer in a variable and returns it at the end.
  edits:
    - class: WorkerStarter
      find: "if (!admitsWorker(ctl.state(), firstTask)) { return false; } workers.add(worker); return true;"
      replace: "boolean admitted = admitsWorker(ctl.read().state(), firstTask); if (admitted) { workers.add(worker); } return admitted;"

- name: no-termination-check-after-rollback
  step: "04.3"
  kind: race
  guard: true
  why: A shutdown that saw the slot left termination to a worker that will never run.
  edits:
    - class: WorkerStarter
      find: "termination.tryTerminate();"
      replace: ""

- name: termination-checked-before-rollback
  step: "04.3"
  kind: race
  why: The check still sees the slot, and nobody checks again once it is given back.
  edits:
    - class: WorkerStarter
      find: "ctl.removeWorker(); termination.tryTerminate();"
      replace: "termination.tryTerminate(); ctl.removeWorker();"

- name: rollback-tries-only-once
  step: "04.3"
  kind: race
  why: If another thread changes the count or the state at that moment, the slot is never given back.
  edits:
    - class: WorkerStarter
      find: "ctl.removeWorker();"
      replace: "ctl.tryRemoveWorker(ctl.read());"

- name: count-leaks-on-failure
  step: "04.3"
  kind: slip
  why: The slot is not given back, so each failed start costs the pool a worker for good.
  edits:
    - class: WorkerStarter
      find: "ctl.removeWorker();"
      replace: ""

- name: failed-worker-stays-in-the-set
  step: "04.3"
  kind: slip
  why: A worker whose thread never ran is reported as part of the pool for ever.
  edits:
    - class: WorkerStarter
      find: "workers.remove(worker);"
      replace: ""

- name: rollback-under-the-main-lock
  step: "04.3"
  kind: right
  why: It undoes both the set and the count under the main lock, the count by a retry loop.
  edits:
    - class: WorkerStarter
      members: |
        void addWorkerFailed(@Nullable Worker worker) {
            workers.mainLock().lock();
            try {
                while (!ctl.tryRemoveWorker(ctl.read())) {
                    Thread.onSpinWait();
                }
                if (worker != null) {
                    workers.remove(worker);
                }
            } finally {
                workers.mainLock().unlock();
            }
            termination.tryTerminate();
        }

- name: slot-freed-before-leaving-the-set
  step: "04.3"
  kind: right
  why: It frees the slot first, as a worker that times out does. The count enforces the limits, and the set may lag.
  edits:
    - class: WorkerStarter
      find: "if (worker != null) { workers.remove(worker); } ctl.removeWorker();"
      replace: |
        ctl.removeWorker();
        if (worker != null) {
            workers.remove(worker);
        }

- name: rollback-strands-a-queued-task
  step: "04.4"
  kind: race
  guard: true
  why: Another submitter saw the slot and queued its task; after the rollback that task has no worker.
  edits:
    - class: WorkerStarter
      find: "if (!queue.isEmpty()) { addSpareWorker(SizeLimit.ONE); }"
      replace: ""

- name: thread-started-before-it-registers
  step: "04.4"
  kind: race
  why: The worker can run, and even exit, before it is in the set.
  edits:
    - class: WorkerStarter
      find: "if (register(worker, firstTask)) { worker.thread().start();"
      replace: "worker.thread().start(); if (register(worker, firstTask)) {"

- name: no-rollback-after-a-throw
  step: "04.4"
  kind: slip
  why: A factory that throws leaves its slot reserved.
  edits:
    - class: WorkerStarter
      find: "addWorkerFailed(worker); failures"
      replace: "failures"

- name: no-rollback-after-a-shutdown
  step: "04.4"
  kind: slip
  why: A worker that was turned away keeps its slot, and the pool never terminates.
  edits:
    - class: WorkerStarter
      find: "addWorkerFailed(worker); if"
      replace: "if"

- name: start-errors-not-caught
  step: "04.4"
  kind: slip
  why: Thread.start fails with an Error, which skips the rollback.
  edits:
    - class: WorkerStarter
      find: "catch (Throwable cause)"
      replace: "catch (RuntimeException cause)"

- name: start-failure-not-reported
  step: "04.4"
  kind: slip
  why: Nobody hears why the pool has no workers.
  edits:
    - class: WorkerStarter
      find: "failures.workerStartFailed(cause);"
      replace: ""

- name: listener-told-before-rollback
  step: "04.4"
  kind: slip
  why: A listener that tries again finds the slot still taken.
  edits:
    - class: WorkerStarter
      find: "addWorkerFailed(worker); failures.workerStartFailed(cause);"
      replace: "failures.workerStartFailed(cause); addWorkerFailed(worker);"

- name: add-worker-rolls-back-in-one-place
  step: "04.4"
  kind: right
  why: It remembers the failure, and has one rollback for all cases.
  edits:
    - class: WorkerStarter
      members: |
        boolean startWorker(@Nullable Runnable firstTask) {
            Worker worker = null;
            Throwable failure = null;
            boolean started = false;
            try {
                worker = new Worker(firstTask, runLoop, threads);
                if (register(worker, firstTask)) {
                    worker.thread().start();
                    started = true;
                }
            } catch (RuntimeException | Error thrown) {
                failure = thrown;
            }
            if (!started) {
                addWorkerFailed(worker);
                if (failure != null) {
                    failures.workerStartFailed(failure);
                } else if (ctl.workerCount() == 0) {
                    addWorker(null, SizeLimit.MAXIMUM);
                }
            }
            return started;
        }

- name: spare-worker-within-core
  step: "04.4"
  kind: slip
  why: With a core size of 0 no spare worker starts, so the queued task is stranded and the pool never ends.
  edits:
    - class: WorkerStarter
      find: "addSpareWorker(SizeLimit.ONE);"
      replace: "addSpareWorker(SizeLimit.CORE);"

- name: spare-worker-beside-another
  step: "04.4"
  kind: slip
  why: The spare worker is limited only by the maximum, so a pool that is shutting down grows although it has a worker for its queue.
  edits:
    - class: WorkerStarter
      find: "addSpareWorker(SizeLimit.ONE);"
      replace: "addSpareWorker(SizeLimit.MAXIMUM);"

- name: queue-seen-before-the-rollback
  step: "04.4"
  kind: right
  why: It looks at the queue before it rolls back. The pool has shut down by then, so a later task is taken back by its submitter.
  edits:
    - class: WorkerStarter
      find: "addWorkerFailed(worker); if (!queue.isEmpty()) {"
      replace: "boolean tasksWait = !queue.isEmpty(); addWorkerFailed(worker); if (tasksWait) {"

- name: termination-checked-once-more
  step: "04.4"
  kind: right
  why: It checks for termination again after the rollback has done so, which is needless but harmless.
  edits:
    - class: WorkerStarter
      find: "failures.workerStartFailed(cause);"
      replace: "termination.tryTerminate(); failures.workerStartFailed(cause);"

- name: spare-only-if-ours-was-the-only-slot
  step: "04.4"
  kind: race
  why: Two starters are both refused by a shutdown with a task queued, and both read a count of two before either rolls back. Neither asks for a spare, and the task is stranded.
  edits:
    - class: WorkerStarter
      find: "addWorkerFailed(worker); if (!queue.isEmpty()) {"
      replace: "boolean onlyWorker = ctl.workerCount() == 1; addWorkerFailed(worker); if (onlyWorker && !queue.isEmpty()) {"

- name: prestart-checks-the-core-size-itself
  step: "04.5"
  kind: race
  why: Two callers both see room below the core size, and the maximum stops neither.
  edits:
    - class: WorkerStarter
      find: "return addSpareWorker(SizeLimit.CORE);"
      replace: "return ctl.workerCount() < limits.get().core() && addSpareWorker(SizeLimit.MAXIMUM);"

- name: prestart-counts-by-difference
  step: "04.5"
  kind: race
  why: The difference in the count includes another thread's workers.
  edits:
    - class: WorkerStarter
      find: "int started = 0; while (prestartCoreThread()) { started++; } return started;"
      replace: "int before = ctl.workerCount(); while (prestartCoreThread()) {} return ctl.workerCount() - before;"

- name: prestart-fills-the-maximum
  step: "04.5"
  kind: slip
  why: Idle workers are started beyond the core size.
  edits:
    - class: WorkerStarter
      find: "SizeLimit.CORE"
      replace: "SizeLimit.MAXIMUM"

- name: prestart-all-ignores-failure
  step: "04.5"
  kind: slip
  why: With a broken factory, or after a shutdown, the count never reaches the core size and the loop never ends.
  edits:
    - class: WorkerStarter
      find: "while (prestartCoreThread()) { started++; }"
      replace: "while (ctl.workerCount() < limits.get().core()) { if (prestartCoreThread()) { started++; } }"

- name: prestart-goes-on-after-a-failure
  step: "04.5"
  kind: slip
  why: A broken factory is called, and the listener told, once for every core worker.
  edits:
    - class: WorkerStarter
      find: "while (prestartCoreThread()) { started++; }"
      replace: |
        for (int i = 0; i < requireNonNull(limits.get()).core(); i++) {
            if (prestartCoreThread()) {
                started++;
            }
        }

- name: recheck-ignores-the-state
  step: "04.6"
  kind: race
  guard: true
  why: If shutdownNow drains the queue just before the offer, the task is neither run nor handed back.
  edits:
    - class: Dispatcher
      find: "if (!now.isRunning() && remover.remove(task)) { return false; }"
      replace: ""

- name: no-worker-when-the-count-is-zero
  step: "04.6"
  kind: race
  guard: true
  why: If the last worker leaves just before the offer, the task stays in the queue with nobody to run it.
  edits:
    - class: Dispatcher
      find: "if (now.workerCount() > 0 || starter.ensureWorker()) { return true; } return !remover.remove(task);"
      replace: "return true;"

- name: refused-although-not-taken-back
  step: "04.6"
  kind: race
  guard: true
  why: A worker or shutdownNow got the task first, and it is refused as well.
  edits:
    - class: Dispatcher
      find: "if (!now.isRunning() && remover.remove(task)) {"
      replace: "if (!now.isRunning()) { remover.remove(task);"

- name: refused-for-losing-the-spare-worker
  step: "04.6"
  kind: race
  why: Another thread has just started the worker, and that is taken for a failure to start one.
  edits:
    - class: WorkerStarter
      find: "return !reserveSlot(null, SizeLimit.ONE) || startWorker(null);"
      replace: "return addSpareWorker(SizeLimit.ONE);"

- name: spare-worker-judged-by-the-count
  step: "04.6"
  kind: race
  why: Another thread's worker can take the slot and crash before the count is read, and a pool with room refuses a task.
  edits:
    - class: WorkerStarter
      find: "return !reserveSlot(null, SizeLimit.ONE) || startWorker(null);"
      replace: "return addSpareWorker(SizeLimit.ONE) || ctl.workerCount() > 0;"

- name: recheck-starts-two-workers
  step: "04.6"
  kind: race
  why: Two submitters both find no worker, and each starts one.
  edits:
    - class: WorkerStarter
      find: "!reserveSlot(null, SizeLimit.ONE)"
      replace: "ctl.workerCount() > 0 || !reserveSlot(null, SizeLimit.MAXIMUM)"

- name: spare-worker-limited-by-core
  step: "04.6"
  kind: slip
  why: The spare worker is limited by the core size, so with a core size of zero none is ever started.
  edits:
    - class: WorkerStarter
      find: "reserveSlot(null, SizeLimit.ONE)"
      replace: "reserveSlot(null, SizeLimit.CORE)"

- name: queued-task-is-also-a-first-task
  step: "04.6"
  kind: slip
  why: The task is in the queue and in the new worker, so it runs twice.
  edits:
    - class: Dispatcher
      find: "starter.ensureWorker()"
      replace: "starter.addWorker(task, SizeLimit.ONE)"

- name: task-queued-with-no-thread
  step: "04.6"
  kind: slip
  why: No worker could be started, and the task is accepted all the same.
  edits:
    - class: Dispatcher
      find: "return !remover.remove(task);"
      replace: "return true;"

- name: refused-after-a-failed-start-regardless
  step: "04.6"
  kind: slip
  why: The task may have left the queue while the start was failing, and it is refused as well.
  edits:
    - class: Dispatcher
      find: "return !remover.remove(task);"
      replace: "remover.remove(task); return false;"

- name: taken-back-behind-the-remover
  step: "04.6"
  kind: slip
  why: Removing the task straight from the queue skips the termination check that the shutdown was waiting for.
  edits:
    - class: Dispatcher
      find: "!now.isRunning() && remover.remove(task)"
      replace: "!now.isRunning() && queue.remove(task)"

- name: recheck-with-one-take-back
  step: "04.6"
  kind: right
  why: It leaves the look at the count to ensureWorker, and takes the task back in one place.
  edits:
    - class: Dispatcher
      members: |
        public boolean recheck(Runnable task) {
            boolean mayStay = ctl.read().isRunning() && starter.ensureWorker();
            return mayStay || !remover.remove(task);
        }

- name: take-back-bypasses-the-remover
  step: "04.6"
  kind: slip
  why: A shutdown that saw the task in the queue did not end the pool, and now nobody checks again.
  edits:
    - class: Dispatcher
      find: "return true; } return !remover.remove(task);"
      replace: |
        return true;
        }
        return !queue.remove(task);

- name: recheck-by-contains
  step: "04.6"
  kind: race
  why: A worker can take the task between the check and the removal, so it is both run and refused.
  edits:
    - class: Dispatcher
      find: "if (!now.isRunning() && remover.remove(task)) { return false; }"
      replace: "if (!now.isRunning() && queue.contains(task)) { remover.remove(task); return false; }"

- name: no-recheck-after-offer
  step: "04.7"
  kind: race
  guard: true
  why: The pool can shut down and end between the look at the state and the offer, and the task is stranded.
  edits:
    - class: Dispatcher
      find: "queue.offer(task)) { return recheck(task); }"
      replace: "queue.offer(task)) { return true; }"

- name: offer-without-a-state-check
  step: "04.7"
  kind: race
  guard: true
  why: A worker can take the task before the recheck takes it back, so a task submitted after shutdown runs.
  edits:
    - class: Dispatcher
      find: "ctl.read().isRunning() && queue.offer(task)"
      replace: "queue.offer(task)"

- name: lost-core-slot-means-refusal
  step: "04.7"
  kind: race
  why: A submitter that loses the last core slot is refused, although the queue has room.
  edits:
    - class: Dispatcher
      find: "< core && starter.addWorker(task, SizeLimit.CORE)) { return true; }"
      replace: "< core) { return starter.addWorker(task, SizeLimit.CORE); }"

- name: core-worker-limited-by-the-maximum
  step: "04.7"
  kind: race
  why: Two submitters both see room below the core size, and the pool grows although its queue is empty.
  edits:
    - class: Dispatcher
      find: "SizeLimit.CORE"
      replace: "SizeLimit.MAXIMUM"

- name: no-recheck-after-waiting-for-room
  step: "04.7"
  kind: race
  guard: true
  why: shutdownNow makes room by draining the queue, and a submitter that was waiting for room puts its task into the stopped pool.
  edits:
    - class: Dispatcher
      find: "NANOSECONDS)) { return recheck(task); }"
      replace: "NANOSECONDS)) { return true; }"

- name: waiting-submitter-misses-shutdown
  step: "04.7"
  kind: race
  guard: true
  why: A queue knows nothing of shutdown, so one long wait for room lasts until its deadline.
  edits:
    - class: Dispatcher
      find: "Math.min(deadline.nanosLeft(), WAIT_SLICE_NANOS)"
      replace: "deadline.nanosLeft()"

- name: waiting-submitter-ignores-the-state
  step: "04.7"
  kind: race
  guard: true
  why: The submitter goes on waiting for room in a pool that will never take its task.
  edits:
    - class: Dispatcher
      find: "!ctl.read().isRunning() || deadline.hasPassed()"
      replace: "deadline.hasPassed()"

- name: full-queue-means-rejection
  step: "04.7"
  kind: slip
  why: A task that does not fit into the queue is refused at once, so the pool never grows beyond its core size.
  edits:
    - class: Dispatcher
      find: "return starter.addWorker(task, SizeLimit.MAXIMUM);"
      replace: "return false;"

- name: null-task-starts-a-worker
  step: "04.7"
  kind: slip
  why: A null task is taken for a request for a spare worker.
  edits:
    - class: Dispatcher
      find: "requireNonNull(task, \"task is null\");"
      replace: ""

- name: refused-task-vanishes
  step: "04.7"
  kind: slip
  why: The policy is never told, so the submitter believes that the task will run.
  edits:
    - class: Dispatcher
      find: "policy.rejectedExecution(task, view);"
      replace: ""

- name: execute-as-one-expression
  step: "04.7"
  kind: right
  why: It leaves the check of the core size to addWorker, and chains the three places.
  edits:
    - class: Dispatcher
      members: |
        public boolean tryExecute(Runnable task) {
            return starter.addWorker(requireNonNull(task), SizeLimit.CORE)
                    || (ctl.read().isRunning() && queue.offer(task) && recheck(task))
                    || starter.addWorker(task, SizeLimit.MAXIMUM);
        }

- name: extra-worker-after-a-take-back
  step: "04.7"
  kind: right
  why: A task that the recheck took back tries the third place too, where addWorker checks the state for itself.
  edits:
    - class: Dispatcher
      find: "if (ctl.read().isRunning() && queue.offer(task)) { return recheck(task); }"
      replace: |
        if (ctl.read().isRunning() && queue.offer(task) && recheck(task)) {
            return true;
        }

- name: room-checked-then-offered
  step: "04.7"
  kind: race
  why: Another submitter can take the room between the check and the offer, whose result is ignored, so the task is lost.
  edits:
    - class: Dispatcher
      find: "ctl.read().isRunning() && queue.offer(task)) {"
      replace: "ctl.read().isRunning() && queue.remainingCapacity() > 0) { queue.offer(task);"

- name: execute-is-synchronized
  step: "04.7"
  kind: slip
  why: The policy is called under a lock, so one that runs the task or waits for room holds up every other submitter.
  edits:
    - class: Dispatcher
      find: "public void execute("
      replace: "public synchronized void execute("

- name: execute-asks-for-capacity-first
  step: "04.7"
  kind: slip
  why: 'A hand-off queue always reports no remaining capacity, so an idle worker is never offered the task: the pool grows to its maximum and then refuses with every worker idle.'
  edits:
    - class: Dispatcher
      find: "if (ctl.read().isRunning() && queue.offer(task)) {"
      replace: "if (ctl.read().isRunning() && queue.remainingCapacity() > 0 && queue.offer(task)) {"
