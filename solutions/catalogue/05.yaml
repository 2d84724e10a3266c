- name: idle-pool-is-out-of-work
  step: "05.1"
  kind: slip
  why: An empty queue ends the workers of a running pool, so every quiet moment costs all its threads.
  edits:
    - class: TaskFetcher
      find: "(state == RunState.SHUTDOWN && queue.isEmpty())"
      replace: "queue.isEmpty()"

- name: shutdown-abandons-the-queue
  step: "05.1"
  kind: slip
  why: Workers leave as soon as the pool is shut down, and the tasks that it accepted never run.
  edits:
    - class: TaskFetcher
      find: "state == RunState.SHUTDOWN && queue.isEmpty()"
      replace: "state == RunState.SHUTDOWN"

- name: stop-drains-the-queue
  step: "05.1"
  kind: slip
  why: STOP is treated like SHUTDOWN, so a stopped pool starts queued tasks.
  edits:
    - class: TaskFetcher
      members: |
        boolean isOutOfWork(RunState state) {
            return state.isAtLeast(RunState.SHUTDOWN) && queue.isEmpty();
        }

- name: out-of-work-by-switch
  step: "05.1"
  kind: right
  why: It spells out each state in a switch.
  edits:
    - class: TaskFetcher
      members: |
        boolean isOutOfWork(RunState state) {
            return switch (state) {
                case RUNNING -> false;
                case SHUTDOWN -> queue.peek() == null;
                case STOP, TIDYING, TERMINATED -> true;
            };
        }

- name: times-out-at-the-core-size
  step: "05.2"
  kind: slip
  why: A worker may time out at the core size itself, so the pool drops one below it.
  edits:
    - class: TaskFetcher
      find: "workerCount > sizes.core()"
      replace: "workerCount >= sizes.core()"

- name: core-time-out-ignored
  step: "05.2"
  kind: slip
  why: Core workers stay although they were allowed to time out.
  edits:
    - class: TaskFetcher
      find: "sizes.coreTimesOut() ||"
      replace: ""

- name: stale-time-out-counts
  step: "05.2"
  kind: slip
  why: A worker that timed out leaves even if others have taken the pool down to its core size meanwhile.
  edits:
    - class: TaskFetcher
      find: "(timedOut && mayTimeOut(workerCount, sizes))"
      replace: "timedOut"

- name: workers-above-maximum-stay
  step: "05.2"
  kind: slip
  why: Only a time-out ends a worker, so lowering the maximum of a busy pool does nothing.
  edits:
    - class: TaskFetcher
      find: "workerCount > sizes.maximum() ||"
      replace: ""

- name: last-worker-leaves-a-queued-task
  step: "05.2"
  kind: slip
  why: The last worker leaves a task behind, which is stranded unless a new thread can be had.
  edits:
    - class: TaskFetcher
      find: "return unwanted && (workerCount > 1 || queue.isEmpty());"
      replace: "return unwanted;"

- name: queued-task-keeps-every-worker
  step: "05.2"
  kind: slip
  why: No worker leaves while anything is queued, though one would be enough.
  edits:
    - class: TaskFetcher
      find: "(workerCount > 1 || queue.isEmpty())"
      replace: "queue.isEmpty()"

- name: two-workers-time-out-together
  step: "05.3"
  kind: race
  guard: true
  why: Two workers both see one too many and both leave, so the pool drops below its core size.
  edits:
    - class: TaskFetcher
      find: "if (ctl.tryRemoveWorker(now)) { return null; } continue;"
      replace: "ctl.removeWorker(); return null;"

- name: loser-leaves-anyway
  step: "05.3"
  kind: race
  why: A worker whose compare-and-set failed leaves anyway, and stays in the count.
  edits:
    - class: TaskFetcher
      find: "if (ctl.tryRemoveWorker(now)) { return null; } continue;"
      replace: "ctl.tryRemoveWorker(now); return null;"

- name: leaves-on-a-second-reading
  step: "05.3"
  kind: race
  why: The compare-and-set expects a fresh snapshot, not the one that the decision was made on, so it protects nothing.
  edits:
    - class: TaskFetcher
      find: "ctl.tryRemoveWorker(now)"
      replace: "ctl.tryRemoveWorker(ctl.read())"

- name: loser-does-not-look-again
  step: "05.3"
  kind: race
  guard: true
  why: A worker that loses the race to leave goes back to the queue, although it may still be surplus.
  edits:
    - class: TaskFetcher
      find: "continue;"
      replace: ""

- name: one-try-to-leave-a-stopped-pool
  step: "05.3"
  kind: race
  why: One compare-and-set can fail when two workers leave together, and the count then never reaches zero.
  edits:
    - class: TaskFetcher
      find: "ctl.removeWorker();"
      replace: "ctl.tryRemoveWorker(now);"

- name: leaves-uncounted
  step: "05.3"
  kind: slip
  why: A worker that runs out of work keeps its slot, so the pool never terminates.
  edits:
    - class: TaskFetcher
      find: "ctl.removeWorker();"
      replace: ""

- name: interrupt-ends-the-worker
  step: "05.3"
  kind: slip
  why: Any interrupt costs a thread, even one that only announced new limits.
  edits:
    - class: TaskFetcher
      find: "lookAgain) { timedOut = false; }"
      replace: "lookAgain) { ctl.removeWorker(); return null; }"

- name: interrupt-keeps-the-time-out
  step: "05.3"
  kind: slip
  why: A time-out from before the interrupt still counts, so the keep-alive does not start afresh.
  edits:
    - class: TaskFetcher
      find: "lookAgain) { timedOut = false; }"
      replace: "lookAgain) { }"

- name: limits-read-once
  step: "05.3"
  kind: slip
  why: A worker that is woken for new limits goes by the old ones.
  edits:
    - class: TaskFetcher
      find: "PoolLimits sizes = requireNonNull(limits.get());"
      replace: ""
    - class: TaskFetcher
      find: "boolean timedOut = false;"
      replace: "boolean timedOut = false; PoolLimits sizes = limits.get();"

- name: every-worker-takes
  step: "05.3"
  kind: slip
  why: Every worker waits without a time limit, so the pool never shrinks.
  edits:
    - class: TaskFetcher
      find: "mayTimeOut(now.workerCount(), sizes) ? idle.poll(sizes.keepAliveNanos()) : idle.take()"
      replace: "idle.take()"

- name: every-worker-polls
  step: "05.3"
  kind: slip
  why: Core workers wake for nothing after each keep-alive, and spin if it is zero.
  edits:
    - class: TaskFetcher
      find: "mayTimeOut(now.workerCount(), sizes) ? idle.poll(sizes.keepAliveNanos()) : idle.take()"
      replace: "idle.poll(sizes.keepAliveNanos())"

- name: get-task-with-one-exit
  step: "05.3"
  kind: right
  why: Both reasons to leave share one compare-and-set, retried by the loop.
  edits:
    - class: TaskFetcher
      members: |
        @Override
        public @Nullable Runnable getTask() {
            Runnable task = null;
            boolean expired = false;
            while (task == null) {
                PoolLimits sizes = requireNonNull(limits.get());
                Ctl.Snapshot seen = ctl.read();
                if (!isOutOfWork(seen.state()) && !isSurplus(seen.workerCount(), sizes, expired)) {
                    expired = false;
                    try {
                        task = mayTimeOut(seen.workerCount(), sizes) ? idle.poll(sizes.keepAliveNanos()) : idle.take();
                        expired = task == null;
                    } catch (InterruptedException woken) {
                        continue;
                    }
                } else if (ctl.tryRemoveWorker(seen)) {
                    break;
                }
            }
            return task;
        }

- name: last-worker-strands-a-task
  step: "05.4"
  kind: race
  guard: true
  why: A task queued just as the last worker decides to leave has nobody to run it, since the submitter still counted that worker.
  edits:
    - class: WorkerExit
      find: "if (minimum == 0 && !queue.isEmpty()) { minimum = 1; }"
      replace: ""

- name: queue-matters-only-at-core-zero
  step: "05.4"
  kind: race
  why: A pool whose core workers time out can lose its last worker too, and strand a task in the same way.
  edits:
    - class: WorkerExit
      find: "minimum == 0 &&"
      replace: "sizes.core() == 0 &&"

- name: queue-lowers-the-minimum
  step: "05.4"
  kind: slip
  why: A queued task sets the minimum to one even when the core size is larger.
  edits:
    - class: WorkerExit
      find: "minimum == 0 &&"
      replace: ""

- name: crash-is-a-normal-exit
  step: "05.4"
  kind: slip
  why: A crashed worker above the core size is not replaced, so failing tasks shrink a pool that is under load.
  edits:
    - class: WorkerExit
      find: "abruptly ||"
      replace: ""

- name: no-replacement-under-shutdown
  step: "05.4"
  kind: slip
  why: A shut-down pool replaces nobody, so if its last worker crashes, the queued tasks never run.
  edits:
    - class: WorkerExit
      find: "isAtLeast(RunState.STOP)"
      replace: "isAtLeast(RunState.SHUTDOWN)"

- name: replacement-under-stop
  step: "05.4"
  kind: slip
  why: A stopped pool asks for workers that could run nothing.
  edits:
    - class: WorkerExit
      find: "if (now.state().isAtLeast(RunState.STOP)) { return false; }"
      replace: ""

- name: timed-out-core-is-replaced
  step: "05.4"
  kind: slip
  why: Each core worker that times out is replaced at once, so an idle pool makes threads for ever.
  edits:
    - class: WorkerExit
      find: "sizes.coreTimesOut() ? 0 : sizes.core()"
      replace: "sizes.core()"

- name: replacement-by-cases
  step: "05.4"
  kind: right
  why: It lists the three reasons for a replacement instead of computing a minimum.
  edits:
    - class: WorkerExit
      members: |
        boolean needsReplacement(boolean abruptly) {
            boolean stranded = !queue.isEmpty() && ctl.workerCount() == 0;
            PoolLimits sizes = requireNonNull(limits.get());
            boolean belowCore = !sizes.coreTimesOut() && ctl.workerCount() < sizes.core();
            return !ctl.state().isAtLeast(RunState.STOP) && (abruptly || stranded || belowCore);
        }

- name: crash-replaced-only-while-running
  step: "05.4"
  kind: slip
  why: Each crash after a shutdown leaves one worker fewer for the queued tasks.
  edits:
    - class: WorkerExit
      find: "return abruptly || now.workerCount() < minimum;"
      replace: "return (abruptly && now.isRunning()) || now.workerCount() < minimum;"

- name: replacement-counts-the-set
  step: "05.4"
  kind: race
  why: A has given up its slot but is still in the set when B asks; with core 1 and count 0, B sees size 1 and answers false, though the count is below the minimum.
  edits:
    - class: WorkerExit
      find: "now.workerCount() < minimum"
      replace: "Math.max(now.workerCount(), workers.size()) < minimum"

- name: count-drops-twice
  step: "05.5"
  kind: slip
  why: getTask has counted a normal exit already, so the count falls below the real number of workers.
  edits:
    - class: WorkerExit
      find: "if (abruptly) { ctl.removeWorker(); }"
      replace: "ctl.removeWorker();"

- name: crash-keeps-its-slot
  step: "05.5"
  kind: slip
  why: Each crash uses up a slot for good, until the pool is full of workers that do not exist.
  edits:
    - class: WorkerExit
      find: "if (abruptly) { ctl.removeWorker(); }"
      replace: ""

- name: one-try-to-count-a-crash
  step: "05.5"
  kind: race
  why: One compare-and-set can fail when two workers crash together, and a slot leaks.
  edits:
    - class: WorkerExit
      find: "ctl.removeWorker();"
      replace: "ctl.tryRemoveWorker(ctl.read());"

- name: dead-worker-stays-in-the-set
  step: "05.5"
  kind: slip
  why: The set keeps dead workers, which look idle and use up the interrupts meant for live ones.
  edits:
    - class: WorkerExit
      find: "workers.remove(worker);"
      replace: ""

- name: exit-skips-the-termination-check
  step: "05.5"
  kind: slip
  why: The last worker leaves and nobody notices that the pool can end.
  edits:
    - class: WorkerExit
      find: "termination.tryTerminate();"
      replace: ""

- name: exit-checks-too-early
  step: "05.5"
  kind: slip
  why: The termination check still finds the leaving worker, and nobody checks again after it has gone.
  edits:
    - class: WorkerExit
      find: "termination.tryTerminate();"
      replace: ""
    - class: WorkerExit
      find: "workers.remove(worker);"
      replace: "termination.tryTerminate(); workers.remove(worker);"

- name: crashed-worker-not-replaced
  step: "05.5"
  kind: race
  guard: true
  why: A task that was queued while the crashing worker still counted has nobody to run it.
  edits:
    - class: WorkerExit
      find: "if (needsReplacement(abruptly)) { starter.addSpareWorker(SizeLimit.MAXIMUM); }"
      replace: ""

- name: replacement-before-the-slot-is-free
  step: "05.5"
  kind: slip
  why: The crashed worker still holds its slot, so a pool at its maximum refuses the replacement.
  edits:
    - class: WorkerExit
      find: "if (needsReplacement(abruptly)) { starter.addSpareWorker(SizeLimit.MAXIMUM); }"
      replace: ""
    - class: WorkerExit
      find: "workers.remove(worker);"
      replace: "workers.remove(worker); if (needsReplacement(abruptly)) { starter.addSpareWorker(SizeLimit.MAXIMUM); }"

- name: replacement-within-core
  step: "05.5"
  kind: slip
  why: A pool with a core size of zero can never replace a worker.
  edits:
    - class: WorkerExit
      find: "starter.addSpareWorker(SizeLimit.MAXIMUM);"
      replace: "starter.addSpareWorker(SizeLimit.CORE);"

- name: every-exit-is-replaced
  step: "05.5"
  kind: slip
  why: A surplus worker is replaced as it leaves, so the pool never shrinks.
  edits:
    - class: WorkerExit
      find: "if (needsReplacement(abruptly))"
      replace: ""

- name: exit-counts-first
  step: "05.5"
  kind: right
  why: It gives back the slot before leaving the set, and calls addWorker itself.
  edits:
    - class: WorkerExit
      find: "workers.remove(worker); if (abruptly) { ctl.removeWorker(); }"
      replace: |
        boolean counted = abruptly;
        while (counted) {
            counted = !ctl.tryRemoveWorker(ctl.read());
        }
        workers.remove(worker);
    - class: WorkerExit
      find: "addSpareWorker(SizeLimit.MAXIMUM)"
      replace: "addWorker(null, SizeLimit.MAXIMUM)"

- name: resize-by-get-then-set
  step: "05.6"
  kind: race
  guard: true
  why: Of two changes at once, the later write undoes the earlier.
  edits:
    - class: Resizer
      find: "} while (!limits.compareAndSet(before, after));"
      replace: "limits.set(after); } while (false);"

- name: wake-before-resize
  step: "05.6"
  kind: race
  guard: true
  why: A worker woken before the change reads the old limits and goes back to sleep.
  edits:
    - class: Resizer
      find: "if (isTighter(before, after)) { workers.interruptIdleWorkers(); }"
      replace: ""
    - class: Resizer
      find: "after = change.apply(before);"
      replace: "after = change.apply(before); if (isTighter(before, after)) { workers.interruptIdleWorkers(); }"

- name: resize-interrupts-tasks
  step: "05.6"
  kind: race
  why: A task that happens to be running gets an interrupt that was meant for idle workers.
  edits:
    - class: Resizer
      find: "workers.interruptIdleWorkers();"
      replace: "workers.interruptStartedWorkers();"

- name: resize-wakes-one-worker
  step: "05.6"
  kind: slip
  why: Only one idle worker is woken, and in a running pool it wakes no other, so the rest keep the old limits.
  edits:
    - class: Resizer
      find: "workers.interruptIdleWorkers();"
      replace: "workers.interruptOneIdleWorker();"

- name: lower-core-wakes-nobody
  step: "05.6"
  kind: slip
  why: A lower core size wakes nobody, so workers that wait without a limit never learn that they may now time out.
  edits:
    - class: Resizer
      find: "after.core() < before.core() ||"
      replace: ""

- name: lower-maximum-wakes-nobody
  step: "05.6"
  kind: slip
  why: A lower maximum wakes nobody, so the idle workers above it sleep on.
  edits:
    - class: Resizer
      find: "|| after.maximum() < before.maximum()"
      replace: ""

- name: shorter-keep-alive-wakes-nobody
  step: "05.6"
  kind: slip
  why: Waiting workers sit out the old keep-alive.
  edits:
    - class: Resizer
      find: "|| after.keepAliveNanos() < before.keepAliveNanos()"
      replace: ""

- name: core-time-out-wakes-nobody
  step: "05.6"
  kind: slip
  why: Core workers that are already in take stay there for ever.
  edits:
    - class: Resizer
      find: "|| (after.coreTimesOut() && !before.coreTimesOut())"
      replace: ""

- name: every-resize-wakes
  step: "05.6"
  kind: slip
  why: Each call restarts the keep-alive, so code that sets the same sizes regularly stops the pool from shrinking.
  edits:
    - class: Resizer
      find: "if (isTighter(before, after))"
      replace: ""

- name: larger-core-starts-nobody
  step: "05.6"
  kind: slip
  why: A larger core size starts no worker, so the queued tasks gain nothing from it until more are submitted.
  edits:
    - class: Resizer
      find: "while (wanted > 0 && starter.addSpareWorker(SizeLimit.CORE)) { wanted--; }"
      replace: ""

- name: larger-core-starts-them-all
  step: "05.6"
  kind: slip
  why: Threads are started although there are no tasks for them.
  edits:
    - class: Resizer
      find: "Math.min(after.core() - before.core(), queue.size())"
      replace: "after.core() - before.core()"

- name: resize-under-a-lock
  step: "05.6"
  kind: right
  why: It makes changes one at a time under a monitor, in place of compare-and-set.
  edits:
    - class: Resizer
      find: "do { before = requireNonNull(limits.get()); after = change.apply(before); } while (!limits.compareAndSet(before, after));"
      replace: "synchronized (limits) { before = requireNonNull(limits.get()); after = change.apply(before); limits.set(after); }"

- name: old-limits-read-apart
  step: "05.6"
  kind: race
  why: The old limits are read before the update, so another change in between can make a lower limit look like a higher one, and nobody is woken.
  edits:
    - class: Resizer
      find: "do { before = requireNonNull(limits.get()); after = change.apply(before); } while (!limits.compareAndSet(before, after));"
      replace: |
        before = requireNonNull(limits.get());
        after = limits.updateAndGet(change);

- name: growth-hides-a-tightening
  step: "05.6"
  kind: slip
  why: One change can raise the core size and lower the maximum, and then idle workers sleep through it.
  edits:
    - class: Resizer
      find: "if (isTighter(before, after))"
      replace: "if (after.core() <= before.core() && isTighter(before, after))"

- name: queue-size-reread-while-growing
  step: "05.6"
  kind: slip
  why: Each new worker shortens the queue, so the loop stops with half of the tasks still waiting.
  edits:
    - class: Resizer
      find: "while (wanted > 0 && starter.addSpareWorker(SizeLimit.CORE)) { wanted--; }"
      replace: |
        int started = 0;
        while (started < Math.min(wanted, queue.size()) && starter.addSpareWorker(SizeLimit.CORE)) {
            started++;
        }

- name: resize-by-update-and-get
  step: "05.6"
  kind: right
  why: It leaves the retry loop to updateAndGet, and keeps the old limits that its last attempt saw.
  edits:
    - class: Resizer
      find: "PoolLimits before; PoolLimits after; do { before = requireNonNull(limits.get()); after = change.apply(before); } while (!limits.compareAndSet(before, after));"
      replace: |
        PoolLimits[] replaced = new PoolLimits[1];
        PoolLimits after = limits.updateAndGet(old -> {
            replaced[0] = old;
            return change.apply(old);
        });
        PoolLimits before = replaced[0];
