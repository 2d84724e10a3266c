- name: end-is-not-signalled
  step: "06.1"
  kind: race
  guard: true
  why: A thread that began to wait before the end is never woken.
  edits:
    - class: Termination
      find: "terminated.signalAll();"
      replace: ""

- name: end-wakes-one-waiter
  step: "06.1"
  kind: race
  why: Of several threads that wait for the end, only the first is woken.
  edits:
    - class: Termination
      find: "terminated.signalAll();"
      replace: "terminated.signal();"

- name: await-termination-waits-once
  step: "06.1"
  kind: race
  guard: true
  why: A spurious wake-up is taken for the end of the pool.
  edits:
    - class: Termination
      find: "while (ctl.state() != RunState.TERMINATED) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"
      replace: "if (ctl.state() != RunState.TERMINATED) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"

- name: await-termination-looks-before-locking
  step: "06.1"
  kind: race
  why: The pool can end between the look and the wait, and the signal is then lost.
  edits:
    - class: Termination
      members: |
        public boolean awaitTermination(Deadline deadline) throws InterruptedException {
            while (ctl.state() != RunState.TERMINATED) {
                if (deadline.hasPassed()) {
                    return false;
                }
                mainLock.lock();
                try {
                    deadline.await(terminated);
                } finally {
                    mainLock.unlock();
                }
            }
            return true;
        }

- name: end-is-signalled-before-the-move
  step: "06.1"
  kind: race
  why: A woken waiter still sees TIDYING, and goes back to sleep for good.
  edits:
    - class: Termination
      find: "ctl.advanceTo(RunState.TERMINATED); terminated.signalAll(); } finally { mainLock.unlock(); }"
      replace: "terminated.signalAll(); } finally { mainLock.unlock(); } ctl.advanceTo(RunState.TERMINATED);"

- name: await-termination-polls
  step: "06.1"
  kind: slip
  why: The waiter hears of the end late, and wakes for nothing until then.
  edits:
    - class: Termination
      find: "deadline.await(terminated);"
      replace: "mainLock.unlock(); try { Thread.sleep(1000); } finally { mainLock.lock(); }"

- name: tidying-counts-as-terminated
  step: "06.1"
  kind: slip
  why: TIDYING counts as terminated, so a waiter may return before the terminated hook has.
  edits:
    - class: Termination
      find: "while (ctl.state() != RunState.TERMINATED) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"
      replace: "while (!ctl.state().isAtLeast(RunState.TIDYING)) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"

- name: deadline-before-state
  step: "06.1"
  kind: slip
  why: The deadline is checked first, so a terminated pool answers false to a caller who has no time to wait.
  edits:
    - class: Termination
      find: "while (ctl.state() != RunState.TERMINATED) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"
      replace: "if (deadline.hasPassed()) { return false; } while (ctl.state() != RunState.TERMINATED) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"

- name: await-termination-on-a-latch
  step: "06.1"
  kind: right
  why: Waiters use a latch of their own instead of the condition.
  edits:
    - class: Termination
      imports: [java.util.concurrent.CountDownLatch, java.util.concurrent.TimeUnit]
      members: |
        private final CountDownLatch ended = new CountDownLatch(1);

        void announceTermination() {
            mainLock.lock();
            try {
                ctl.advanceTo(RunState.TERMINATED);
                ended.countDown();
            } finally {
                mainLock.unlock();
            }
        }

        public boolean awaitTermination(Deadline deadline) throws InterruptedException {
            return ctl.state() == RunState.TERMINATED || ended.await(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        }

- name: signal-first-under-the-lock
  step: "06.1"
  kind: right
  why: It signals before the move. No waiter can look until the lock is free, and by then both are done.
  edits:
    - class: Termination
      find: "ctl.advanceTo(RunState.TERMINATED); terminated.signalAll();"
      replace: "terminated.signalAll(); ctl.advanceTo(RunState.TERMINATED);"

- name: two-waiters-signalled
  step: "06.1"
  kind: race
  why: Two signals wake two waiters, and a third sleeps on.
  edits:
    - class: Termination
      find: "terminated.signalAll();"
      replace: "terminated.signal(); terminated.signal();"

- name: await-termination-restarts-timeout
  step: "06.1"
  kind: race
  why: Each spurious wake-up starts the whole wait again, so the call outlasts its deadline.
  edits:
    - class: Termination
      find: "while (ctl.state() != RunState.TERMINATED) { if (deadline.hasPassed()) { return false; } deadline.await(terminated); }"
      replace: |
        long nanos = deadline.nanosLeft();
        while (ctl.state() != RunState.TERMINATED) {
            if (!deadline.isTimed()) {
                terminated.await();
            } else if (nanos <= 0 || !terminated.await(nanos, java.util.concurrent.TimeUnit.NANOSECONDS)) {
                return ctl.state() == RunState.TERMINATED;
            }
        }

- name: terminated-runs-twice
  step: "06.2"
  kind: race
  guard: true
  why: The last two workers both find the pool empty, and both run the hook.
  edits:
    - class: Termination
      find: "if (!ctl.tryTidy(seen)) { return; }"
      replace: "ctl.tryTidy(seen);"

- name: tidy-by-check-then-move
  step: "06.2"
  kind: race
  why: The main lock does not protect the count, so a worker can get a slot between the check and the move.
  edits:
    - class: Termination
      find: "if (!ctl.tryTidy(seen)) { return; }"
      replace: "if (!ctl.read().equals(seen)) { return; } ctl.advanceTo(RunState.TIDYING);"

- name: throwing-hook-blocks-termination
  step: "06.2"
  kind: slip
  why: A hook that throws leaves the pool in TIDYING for ever.
  edits:
    - class: Termination
      find: "try { hooks.terminated(); } finally { announceTermination(); }"
      replace: "hooks.terminated(); announceTermination();"

- name: hook-after-the-announcement
  step: "06.2"
  kind: slip
  why: The pool says that it has terminated while the hook is still cleaning up.
  edits:
    - class: Termination
      find: "try { hooks.terminated(); } finally { announceTermination(); }"
      replace: "announceTermination(); hooks.terminated();"

- name: hook-failure-is-swallowed
  step: "06.2"
  kind: slip
  why: What the terminated hook throws is swallowed, so nobody hears that the clean-up failed.
  edits:
    - class: Termination
      find: "try { hooks.terminated(); } finally { announceTermination(); }"
      replace: "try { hooks.terminated(); } catch (Throwable ignored) { } announceTermination();"

- name: hook-outside-the-main-lock
  step: "06.2"
  kind: slip
  why: The terminated hook can overlap a shutdown call that is still under way.
  edits:
    - class: Termination
      members: |
        void tidyAndTerminate(Ctl.Snapshot seen) {
            if (ctl.tryTidy(seen)) {
                try {
                    hooks.terminated();
                } finally {
                    announceTermination();
                }
            }
        }

- name: tidies-before-taking-the-lock
  step: "06.2"
  kind: right
  why: The compare-and-set alone picks the winner, and only the winner takes the lock.
  edits:
    - class: Termination
      find: "mainLock.lock(); try { if (!ctl.tryTidy(seen)) { return; }"
      replace: "if (!ctl.tryTidy(seen)) { return; } mainLock.lock(); try {"

- name: tidy-by-try-lock
  step: "06.2"
  kind: race
  why: If another thread holds the main lock at that moment, nobody terminates the pool.
  edits:
    - class: Termination
      find: "mainLock.lock(); try { if (!ctl.tryTidy(seen))"
      replace: "if (!mainLock.tryLock()) { return; } try { if (!ctl.tryTidy(seen))"

- name: broken-interrupt-chain
  step: "06.3"
  kind: race
  guard: true
  why: tryTerminate wakes nobody, so a worker that saw the last task but did not get it sleeps for ever.
  edits:
    - class: Termination
      find: "workers.interruptOneIdleWorker();"
      replace: ""

- name: chain-interrupts-tasks
  step: "06.3"
  kind: slip
  why: An orderly shutdown interrupts running tasks as soon as the queue is empty.
  edits:
    - class: Termination
      find: "workers.interruptOneIdleWorker();"
      replace: "workers.interruptStartedWorkers();"

- name: terminates-with-tasks-queued
  step: "06.3"
  kind: race
  guard: true
  why: A shut-down pool that has no worker for a moment terminates with accepted tasks in its queue.
  edits:
    - class: Termination
      find: "(state == RunState.SHUTDOWN && queue.isEmpty())"
      replace: "state == RunState.SHUTDOWN"

- name: queue-read-before-state
  step: "06.3"
  kind: race
  why: A task and a shutdown can both arrive after the queue was seen empty.
  edits:
    - class: Termination
      find: "Ctl.Snapshot now = ctl.read(); if (!hasNoWorkLeft(now.state()))"
      replace: "boolean empty = queue.isEmpty(); Ctl.Snapshot now = ctl.read(); if (!(now.state() == RunState.STOP || (now.state() == RunState.SHUTDOWN && empty)))"

- name: stop-waits-for-the-queue
  step: "06.3"
  kind: slip
  why: A stopped pool waits for a task that no worker will take.
  edits:
    - class: Termination
      find: "state == RunState.STOP || (state == RunState.SHUTDOWN && queue.isEmpty())"
      replace: "state != RunState.RUNNING && queue.isEmpty()"

- name: running-pool-joins-the-chain
  step: "06.3"
  kind: slip
  why: Every exit from a running pool wakes an idle worker and restarts its keep-alive.
  edits:
    - class: Termination
      find: "(state == RunState.SHUTDOWN && queue.isEmpty())"
      replace: "queue.isEmpty()"

- name: try-terminate-retries
  step: "06.3"
  kind: right
  why: It looks again after each attempt, in a loop.
  edits:
    - class: Termination
      members: |
        @Override
        public void tryTerminate() {
            for (Ctl.Snapshot now = ctl.read(); hasNoWorkLeft(now.state()); now = ctl.read()) {
                if (now.workerCount() != 0) {
                    workers.interruptOneIdleWorker();
                    break;
                }
                tidyAndTerminate(now);
            }
        }

- name: tidies-from-a-fresh-snapshot
  step: "06.3"
  kind: right
  why: It reads ctl again for the move to TIDYING, which checks the state and the count itself.
  edits:
    - class: Termination
      find: "tidyAndTerminate(now);"
      replace: "tidyAndTerminate(ctl.read());"

- name: wake-before-shutdown
  step: "06.4"
  kind: race
  guard: true
  why: A worker woken before the move sees RUNNING and goes back to sleep, so the interrupt is wasted.
  edits:
    - class: Termination
      find: "ctl.advanceTo(RunState.SHUTDOWN); workers.interruptIdleWorkers();"
      replace: "workers.interruptIdleWorkers(); ctl.advanceTo(RunState.SHUTDOWN);"

- name: shutdown-without-the-main-lock
  step: "06.4"
  kind: race
  guard: true
  why: The last worker can terminate the pool before onShutdown has run.
  edits:
    - class: Termination
      members: |
        public void shutdown() {
            ctl.advanceTo(RunState.SHUTDOWN);
            workers.interruptIdleWorkers();
            hooks.onShutdown();
            tryTerminate();
        }

- name: shutdown-wakes-nobody
  step: "06.4"
  kind: slip
  why: shutdown wakes no worker itself, so the idle ones leave one after another, each woken by the last.
  edits:
    - class: Termination
      find: "workers.interruptIdleWorkers();"
      replace: ""

- name: shutdown-interrupts-tasks
  step: "06.4"
  kind: slip
  why: Running tasks are interrupted by a shutdown that promised to let them finish.
  edits:
    - class: Termination
      find: "workers.interruptIdleWorkers();"
      replace: "workers.interruptStartedWorkers();"

- name: shutdown-skips-the-termination-check
  step: "06.4"
  kind: slip
  why: shutdown does not call tryTerminate, so a pool with no workers never terminates.
  edits:
    - class: Termination
      find: "hooks.onShutdown(); } finally { mainLock.unlock(); } tryTerminate();"
      replace: "hooks.onShutdown(); } finally { mainLock.unlock(); }"

- name: shutdown-hook-comes-first
  step: "06.4"
  kind: slip
  why: The hook runs before the state moves, so tasks can still be accepted after it has cleared the queue.
  edits:
    - class: Termination
      find: "ctl.advanceTo(RunState.SHUTDOWN); workers.interruptIdleWorkers(); hooks.onShutdown();"
      replace: "hooks.onShutdown(); ctl.advanceTo(RunState.SHUTDOWN); workers.interruptIdleWorkers();"

- name: shutdown-all-under-the-lock
  step: "06.4"
  kind: right
  why: It calls the hook before it wakes anyone, and checks for termination without letting go of the lock.
  edits:
    - class: Termination
      members: |
        public void shutdown() {
            workers.mainLock().lock();
            try {
                ctl.advanceTo(RunState.SHUTDOWN);
                hooks.onShutdown();
                workers.snapshot().forEach(worker -> worker.interruptIfIdle());
                tryTerminate();
            } finally {
                workers.mainLock().unlock();
            }
        }

- name: second-shutdown-returns-early
  step: "06.4"
  kind: slip
  why: onShutdown runs only for the first call of shutdown, although every call must run it.
  edits:
    - class: Termination
      find: "public void shutdown() {"
      replace: "public void shutdown() { if (!ctl.read().isRunning()) { return; }"

- name: second-shutdown-skips-the-check
  step: "06.4"
  kind: slip
  why: A pool whose queue was emptied by hand cannot be brought to its end by another shutdown.
  edits:
    - class: Termination
      find: "public void shutdown() {"
      replace: "public void shutdown() { boolean first = ctl.read().isRunning();"
    - class: Termination
      find: "hooks.onShutdown(); } finally { mainLock.unlock(); } tryTerminate();"
      replace: "hooks.onShutdown(); } finally { mainLock.unlock(); } if (first) { tryTerminate(); }"

- name: interrupt-before-stop
  step: "06.5"
  kind: race
  guard: true
  why: A worker about to start a task clears the interrupt, still sees RUNNING, and runs the task undisturbed.
  edits:
    - class: Termination
      find: "ctl.advanceTo(RunState.STOP); workers.interruptStartedWorkers();"
      replace: "workers.interruptStartedWorkers(); ctl.advanceTo(RunState.STOP);"

- name: shutdown-now-spares-tasks
  step: "06.5"
  kind: slip
  why: Running tasks are never asked to stop.
  edits:
    - class: Termination
      find: "workers.interruptStartedWorkers();"
      replace: "workers.interruptIdleWorkers();"

- name: drain-misses-tasks-not-yet-due
  step: "06.5"
  kind: slip
  why: drainTo leaves what a delay queue is holding back, and those tasks vanish with the pool.
  edits:
    - class: Termination
      find: "for (Runnable task : queue.toArray(new Runnable[0])) { if (queue.remove(task)) { drained.add(task); } }"
      replace: ""

- name: drain-ignores-remove
  step: "06.5"
  kind: race
  guard: true
  why: A task that another thread took out first is handed back as well, so it may run twice.
  edits:
    - class: Termination
      find: "if (queue.remove(task)) { drained.add(task); }"
      replace: "queue.remove(task); drained.add(task);"

- name: drain-by-copy-and-clear
  step: "06.5"
  kind: race
  why: A task queued between the copy and the clear is lost, and its submitter takes it for accepted.
  edits:
    - class: Termination
      find: "queue.drainTo(drained); for (Runnable task : queue.toArray(new Runnable[0])) { if (queue.remove(task)) { drained.add(task); } }"
      replace: "drained.addAll(queue); queue.clear();"

- name: shutdown-now-without-the-main-lock
  step: "06.5"
  kind: race
  guard: true
  why: Another thread can terminate the pool before its queue is drained.
  edits:
    - class: Termination
      members: |
        public List<Runnable> shutdownNow() {
            ctl.advanceTo(RunState.STOP);
            workers.interruptStartedWorkers();
            List<Runnable> unstarted = drainQueue();
            tryTerminate();
            return unstarted;
        }

- name: shutdown-now-cancels
  step: "06.5"
  kind: slip
  why: The queued tasks are cancelled, so the caller who gets them back can no longer run them.
  edits:
    - class: Termination
      find: "return unstarted;"
      replace: "unstarted.forEach(dev.poolcraft.executor.internal.Futures::cancelIfFuture); return unstarted;"

- name: shutdown-now-skips-the-termination-check
  step: "06.5"
  kind: slip
  why: shutdownNow does not call tryTerminate, so a pool with no workers stays at STOP.
  edits:
    - class: Termination
      find: "tryTerminate(); return unstarted;"
      replace: "return unstarted;"

- name: drain-one-by-one
  step: "06.5"
  kind: right
  why: It removes each task of a copy, and does without drainTo.
  edits:
    - class: Termination
      imports: [java.util.ArrayList]
      members: |
        private List<Runnable> drainQueue() {
            List<Runnable> copy = new ArrayList<>(queue);
            copy.removeIf(task -> !queue.remove(task));
            return copy;
        }

- name: drain-then-stop
  step: "06.5"
  kind: race
  why: A task queued after the drain still sees RUNNING and is accepted, but is neither run nor handed back.
  edits:
    - class: Termination
      find: "ctl.advanceTo(RunState.STOP); workers.interruptStartedWorkers(); unstarted = drainQueue();"
      replace: |
        unstarted = drainQueue();
        ctl.advanceTo(RunState.STOP);
        workers.interruptStartedWorkers();

- name: second-shutdown-now-returns-early
  step: "06.5"
  kind: slip
  why: A task that swallowed the first interrupt can never be sent another.
  edits:
    - class: Termination
      find: "public List<Runnable> shutdownNow() {"
      replace: "public List<Runnable> shutdownNow() { if (ctl.state().isAtLeast(RunState.STOP)) { return List.of(); }"

- name: drain-from-the-head
  step: "06.5"
  kind: right
  why: It sweeps what drainTo left by peek and remove, which also keeps a delay queue's order.
  edits:
    - class: Termination
      find: "for (Runnable task : queue.toArray(new Runnable[0])) {"
      replace: "for (Runnable task = queue.peek(); task != null; task = queue.peek()) {"

- name: close-swallows-the-interrupt
  step: "06.6"
  kind: slip
  why: The flag is not set again, so the caller of close never learns that it was asked to stop.
  edits:
    - class: Termination
      find: "Thread.currentThread().interrupt();"
      replace: ""

- name: close-leaves-when-interrupted
  step: "06.6"
  kind: slip
  why: close returns while tasks still run, and the caller frees what they are using.
  edits:
    - class: Termination
      find: "shutdownNow().forEach(discard);"
      replace: "shutdownNow().forEach(discard); return;"

- name: close-does-not-hurry
  step: "06.6"
  kind: slip
  why: An interrupted close waits for the whole queue.
  edits:
    - class: Termination
      find: "shutdownNow().forEach(discard);"
      replace: ""

- name: close-drops-the-queue-silently
  step: "06.6"
  kind: slip
  why: Nobody gets the list from shutdownNow, so those futures never end.
  edits:
    - class: Termination
      find: "shutdownNow().forEach(discard);"
      replace: "shutdownNow();"

- name: close-sets-the-flag-too-soon
  step: "06.6"
  kind: slip
  why: With the flag set every wait throws at once, so close spins until the pool ends.
  edits:
    - class: Termination
      find: "shutdownNow().forEach(discard);"
      replace: "shutdownNow().forEach(discard); Thread.currentThread().interrupt();"

- name: close-is-shutdown-now
  step: "06.6"
  kind: slip
  why: Leaving a try block interrupts the running tasks and drops the queued ones.
  edits:
    - class: Termination
      find: "shutdown(); boolean interrupted"
      replace: "shutdownNow().forEach(discard); boolean interrupted"

- name: close-by-recursion
  step: "06.6"
  kind: right
  why: It waits again by calling itself.
  edits:
    - class: Termination
      members: |
        public void close(Consumer<Runnable> discard) {
            shutdown();
            try {
                awaitTermination(Deadline.NEVER);
            } catch (InterruptedException hurry) {
                try {
                    for (Runnable task : shutdownNow()) {
                        discard.accept(task);
                    }
                    close(discard);
                } finally {
                    Thread.currentThread().interrupt();
                }
            }
        }

- name: close-waits-only-so-long
  step: "06.6"
  kind: slip
  why: close waits for a minute at most, and so returns while a longer task is still running.
  edits:
    - class: Termination
      find: "awaitTermination(Deadline.NEVER);"
      replace: |
        awaitTermination(Deadline.after(1, java.util.concurrent.TimeUnit.MINUTES));
        break;

- name: close-skips-a-shut-down-pool
  step: "06.6"
  kind: slip
  why: After a shutdown, close returns while tasks are still running.
  edits:
    - class: Termination
      find: "public void close(Consumer<Runnable> discard) {"
      replace: "public void close(Consumer<Runnable> discard) { if (!ctl.read().isRunning()) { return; }"

- name: remove-skips-the-termination-check
  step: "06.7"
  kind: race
  guard: true
  why: remove does not call tryTerminate, so a worker that saw the task in the queue waits for it for ever.
  edits:
    - class: QueueCleaner
      find: "boolean removed = queue.remove(task); termination.tryTerminate();"
      replace: "boolean removed = queue.remove(task);"

- name: remove-checks-too-early
  step: "06.7"
  kind: race
  why: The termination check comes before the removal, so it still finds the task, and wakes nobody.
  edits:
    - class: QueueCleaner
      find: "boolean removed = queue.remove(task); termination.tryTerminate();"
      replace: "termination.tryTerminate(); boolean removed = queue.remove(task);"

- name: remove-by-contains
  step: "06.7"
  kind: race
  why: A worker can take the task between the look and the removal, and the caller is told that it will not run.
  edits:
    - class: QueueCleaner
      find: "boolean removed = queue.remove(task);"
      replace: "boolean removed = queue.contains(task); queue.remove(task);"

- name: purge-skips-the-termination-check
  step: "06.7"
  kind: slip
  why: A shutdown that waited only for cancelled tasks never ends.
  edits:
    - class: QueueCleaner
      find: "queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled()); termination.tryTerminate();"
      replace: "queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled());"

- name: purge-drops-live-futures
  step: "06.7"
  kind: slip
  why: Tasks that nobody cancelled are thrown away.
  edits:
    - class: QueueCleaner
      find: "&& future.isCancelled()"
      replace: ""

- name: purge-drains-and-refills
  step: "06.7"
  kind: race
  why: For a moment the queue looks empty, and a shut-down pool can terminate over its live tasks.
  edits:
    - class: QueueCleaner
      find: "queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled());"
      replace: "var all = new java.util.ArrayList<Runnable>(); queue.drainTo(all); all.removeIf(task -> task instanceof Future<?> future && future.isCancelled()); queue.addAll(all);"

- name: purge-through-remove
  step: "06.7"
  kind: right
  why: It walks a copy of the queue, and calls remove for each cancelled future.
  edits:
    - class: QueueCleaner
      members: |
        public void purge() {
            for (Object task : queue.toArray()) {
                if (task instanceof Future<?> && ((Future<?>) task).isCancelled()) {
                    remove((Runnable) task);
                }
            }
        }

- name: purge-asks-if-done-first
  step: "06.7"
  kind: right
  why: It also asks isDone, which every cancelled future is.
  edits:
    - class: QueueCleaner
      find: "&& future.isCancelled()"
      replace: "&& future.isDone() && future.isCancelled()"

- name: purge-knows-only-its-own-futures
  step: "06.7"
  kind: slip
  why: A cancelled future of any class but TaskFuture stays in the queue.
  edits:
    - class: QueueCleaner
      imports: [dev.poolcraft.executor.TaskFuture]
      find: "task instanceof Future<?> future"
      replace: "task instanceof TaskFuture<?> future"

- name: exit-not-wired-to-termination
  step: "06.8"
  kind: slip
  why: WorkerExit does not get the Termination, so the last worker leaves and the pool never ends.
  edits:
    - class: Layers
      find: "new WorkerExit(pool, starter, termination)"
      replace: "new WorkerExit(pool, starter, () -> {})"

- name: two-terminations
  step: "06.8"
  kind: race
  why: With two Termination objects, the last worker signals one's condition while the caller waits on the other's.
  edits:
    - class: Layers
      find: "new WorkerExit(pool, starter, termination)"
      replace: "new WorkerExit(pool, starter, new Termination(pool, hooks))"

- name: starter-not-wired-to-termination
  step: "06.8"
  kind: slip
  why: WorkerStarter does not get the Termination, so a pool that is shut down while a worker is starting never ends.
  edits:
    - class: Layers
      find: "plugs.runWorker(), termination,"
      replace: "plugs.runWorker(), () -> {},"

- name: cleaner-not-wired-to-termination
  step: "06.8"
  kind: slip
  why: QueueCleaner does not get the Termination, so a shut-down pool whose last task is taken back never ends.
  edits:
    - class: Layers
      find: "new QueueCleaner(pool.queue(), termination)"
      replace: "new QueueCleaner(pool.queue(), () -> {})"

- name: take-back-skips-the-hook
  step: "06.8"
  kind: slip
  why: The dispatcher calls the cleaner directly, so a subclass that overrides remove is not asked.
  edits:
    - class: Layers
      find: "task -> hooks.takeBack(task, cleaner)"
      replace: "cleaner"

- name: idle-plug-ignored
  step: "06.8"
  kind: slip
  why: Workers wait on the queue directly, so the IdleWait that the pool supplied is never used.
  edits:
    - class: Layers
      find: "plugs.idle()"
      replace: "IdleWait.on(pool.queue())"

- name: start-failures-go-unheard
  step: "06.8"
  kind: slip
  why: A pool that can start no thread says nothing.
  edits:
    - class: Layers
      find: "termination, hooks);"
      replace: "termination, cause -> {});"

- name: cleaner-has-its-own-termination
  step: "06.8"
  kind: race
  why: Removing the last task ends the pool, but signals a condition on which nobody waits.
  edits:
    - class: Layers
      find: "new QueueCleaner(pool.queue(), termination)"
      replace: "new QueueCleaner(pool.queue(), new Termination(pool, hooks))"

- name: take-back-has-its-own-termination
  step: "06.8"
  kind: race
  why: Taking back the last task ends the pool, but signals a condition on which nobody waits.
  edits:
    - class: Layers
      find: "hooks.takeBack(task, cleaner)"
      replace: "hooks.takeBack(task, new QueueCleaner(pool.queue(), new Termination(pool, hooks)))"

- name: starter-has-its-own-termination
  step: "06.8"
  kind: race
  why: A rollback ends the pool, but signals a condition on which nobody waits.
  edits:
    - class: Layers
      find: "plugs.runWorker(), termination,"
      replace: "plugs.runWorker(), new Termination(pool, hooks),"
