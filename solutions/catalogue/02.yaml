- name: at-least-excludes-itself
  step: "02.1"
  kind: slip
  why: A stopped pool does not count as "at least STOP", so its workers carry on.
  edits:
    - class: RunState
      find: "ordinal() >= other.ordinal()"
      replace: "ordinal() > other.ordinal()"

- name: any-later-state-will-do
  step: "02.1"
  kind: slip
  why: Every move to a later state is allowed, so a running pool can skip straight to TIDYING or TERMINATED.
  edits:
    - class: RunState
      members: |
        public boolean canMoveTo(RunState next) {
            return next.ordinal() > ordinal();
        }

- name: stop-can-go-back-to-shutdown
  step: "02.1"
  kind: slip
  why: A shutdown after shutdownNow moves the state backwards.
  edits:
    - class: RunState
      find: "case STOP -> next == TIDYING;"
      replace: "case STOP -> next == TIDYING || next == SHUTDOWN;"

- name: moves-by-arithmetic
  step: "02.1"
  kind: right
  why: It allows a move to the next state, and from the first two states a move to the one after that.
  edits:
    - class: RunState
      members: |
        public boolean canMoveTo(RunState next) {
            int distance = next.ordinal() - ordinal();
            return distance == 1 || (distance == 2 && !isAtLeast(STOP));
        }

- name: state-by-signed-shift
  step: "02.2"
  kind: slip
  why: TERMINATED sets the sign bit, which >> copies into the result, so the index is negative.
  edits:
    - class: CtlBits
      find: "STATES[word >>> COUNT_BITS]"
      replace: "STATES[word >> COUNT_BITS]"

- name: count-mask-one-bit-short
  step: "02.2"
  kind: slip
  why: The top bit of the count is lost.
  edits:
    - class: CtlBits
      find: "return word & COUNT_MASK;"
      replace: "return word & (COUNT_MASK >> 1);"

- name: count-by-remainder
  step: "02.2"
  kind: slip
  why: The remainder of a negative word is negative.
  edits:
    - class: CtlBits
      find: "return word & COUNT_MASK;"
      replace: "return word % (1 << COUNT_BITS);"

- name: count-get-then-set
  step: "02.3"
  kind: race
  guard: true
  why: Two threads can both find the word unchanged before either writes it.
  edits:
    - class: Ctl
      find: "return word.compareAndSet(expected, expected + change);"
      replace: |
        if (word.get() != expected) {
            return false;
        }
        word.set(expected + change);
        return true;

- name: count-check-then-increment
  step: "02.3"
  kind: race
  guard: true
  why: The increment is atomic, but the check and the increment together are not, so two threads pass one limit.
  edits:
    - class: Ctl
      find: "tryChangeCount(seen, +1)"
      replace: "read().equals(seen) && word.incrementAndGet() != 0"

- name: count-check-then-decrement
  step: "02.3"
  kind: race
  guard: true
  why: Two idle workers can both see one worker too many, and both leave.
  edits:
    - class: Ctl
      find: "return tryChangeCount(seen, -1);"
      replace: |
        if (!read().equals(seen)) {
            return false;
        }
        word.decrementAndGet();
        return true;

- name: remove-worker-get-then-set
  step: "02.3"
  kind: race
  guard: true
  why: One of two removals is lost, so the count never reaches zero and the pool never terminates.
  edits:
    - class: Ctl
      find: "word.decrementAndGet();"
      replace: "word.set(word.get() - 1);"

- name: remove-worker-tries-once
  step: "02.3"
  kind: race
  why: A compare-and-set that fails leaves the worker counted for ever.
  edits:
    - class: Ctl
      find: "word.decrementAndGet();"
      replace: "tryRemoveWorker(read());"

- name: count-ignores-the-seen-state
  step: "02.3"
  kind: slip
  why: A worker joins a pool that was stopped after the caller looked, just as with two separate atomics.
  edits:
    - class: Ctl
      find: "CtlBits.pack(seen.state(), seen.workerCount())"
      replace: "CtlBits.pack(state(), seen.workerCount())"

- name: count-overflows-into-the-state
  step: "02.3"
  kind: slip
  why: Adding one to the largest count carries into the state's bits, and turns RUNNING into SHUTDOWN.
  edits:
    - class: Ctl
      find: "seen.workerCount() < MAX_WORKERS &&"
      replace: ""

- name: remove-worker-in-a-loop
  step: "02.3"
  kind: right
  why: It uses a compare-and-set loop in place of the atomic decrement.
  edits:
    - class: Ctl
      find: "word.decrementAndGet();"
      replace: |
        while (!tryRemoveWorker(read())) {
            Thread.onSpinWait();
        }

- name: count-added-then-undone
  step: "02.3"
  kind: race
  why: The count is changed first and put back if that was wrong, and other threads can see it in between.
  edits:
    - class: Ctl
      find: "return word.compareAndSet(expected, expected + change);"
      replace: "if (word.getAndAdd(change) == expected) { return true; } word.getAndAdd(-change); return false;"

- name: advance-with-a-plain-set
  step: "02.4"
  kind: race
  guard: true
  why: A count change between the read and the write is undone.
  edits:
    - class: Ctl
      find: "if (word.compareAndSet(now, CtlBits.pack(target, CtlBits.countOf(now)))) { return; }"
      replace: |
        word.set(CtlBits.pack(target, CtlBits.countOf(now)));
        return;

- name: advance-tries-once
  step: "02.4"
  kind: race
  guard: true
  why: A worker that leaves at the wrong moment makes shutdown do nothing.
  edits:
    - class: Ctl
      find: "if (word.compareAndSet(now, CtlBits.pack(target, CtlBits.countOf(now)))) { return; }"
      replace: |
        word.compareAndSet(now, CtlBits.pack(target, CtlBits.countOf(now)));
        return;

- name: advance-checks-once
  step: "02.4"
  kind: race
  guard: true
  why: The move was legal when checked, but by the time it is made it takes STOP back to SHUTDOWN.
  edits:
    - class: Ctl
      members: |
        public void advanceTo(RunState target) {
            if (state().canMoveTo(target)) {
                word.updateAndGet(now -> CtlBits.pack(target, CtlBits.countOf(now)));
            }
        }

- name: advance-without-a-check
  step: "02.4"
  kind: slip
  why: The move is never checked, so the state can go backwards.
  edits:
    - class: Ctl
      find: "if (!CtlBits.stateOf(now).canMoveTo(target)) { return; }"
      replace: ""

- name: advance-drops-the-count
  step: "02.4"
  kind: slip
  why: The pool forgets its workers, and terminates while they run.
  edits:
    - class: Ctl
      find: "CtlBits.pack(target, CtlBits.countOf(now))"
      replace: "CtlBits.pack(target, 0)"

- name: tidy-check-then-set
  step: "02.4"
  kind: race
  guard: true
  why: Two threads can both find the word unchanged, and the terminated hook runs twice.
  edits:
    - class: Ctl
      find: "word.compareAndSet(CtlBits.pack(seen.state(), 0), CtlBits.pack(RunState.TIDYING, 0));"
      replace: "read().equals(seen) && word.getAndSet(CtlBits.pack(RunState.TIDYING, 0)) != 0;"

- name: tidy-ignores-the-seen-count
  step: "02.4"
  kind: slip
  why: The move succeeds although the caller saw a worker, and so never decided that the pool is finished.
  edits:
    - class: Ctl
      find: "seen.workerCount() == 0 &&"
      replace: ""

- name: idle-pool-tidies
  step: "02.4"
  kind: slip
  why: A running pool with no workers moves to TIDYING, although it is only idle.
  edits:
    - class: Ctl
      find: "&& seen.state().canMoveTo(RunState.TIDYING)"
      replace: ""

- name: advance-by-update-function
  step: "02.4"
  kind: right
  why: updateAndGet holds the retry loop, and the check is inside the function.
  edits:
    - class: Ctl
      members: |
        public void advanceTo(RunState target) {
            word.updateAndGet(
                    now -> CtlBits.stateOf(now).canMoveTo(target) ? CtlBits.pack(target, CtlBits.countOf(now)) : now);
        }

- name: advance-rereads-the-count
  step: "02.4"
  kind: race
  why: The count is read a second time, so one that goes up and comes back between the reads is stored with the wrong value (the ABA problem).
  edits:
    - class: Ctl
      find: "CtlBits.pack(target, CtlBits.countOf(now))"
      replace: "CtlBits.pack(target, workerCount())"

- name: tidy-by-weak-cas
  step: "02.4"
  kind: race
  why: A weak compare-and-set may fail for no reason, and nobody tries again, so the pool never ends.
  edits:
    - class: Ctl
      find: "word.compareAndSet(CtlBits.pack(seen.state(), 0)"
      replace: "word.weakCompareAndSetVolatile(CtlBits.pack(seen.state(), 0)"

- name: maximum-of-zero
  step: "02.5"
  kind: slip
  why: A pool that may have no workers accepts tasks and never runs them.
  edits:
    - class: PoolLimits
      find: "if (maximum < 1)"
      replace: "if (maximum < 0)"

- name: fixed-pool-refused
  step: "02.5"
  kind: slip
  why: A maximum that equals the core size is refused, although that is a fixed pool.
  edits:
    - class: PoolLimits
      find: "if (maximum < core)"
      replace: "if (maximum <= core)"

- name: core-time-out-with-no-keep-alive
  step: "02.5"
  kind: slip
  why: A core time-out with a keep-alive of zero is accepted, so every worker leaves the moment it is idle.
  edits:
    - class: PoolLimits
      find: "coreTimesOut && keepAliveNanos == 0"
      replace: "false"

- name: sizing-by-integer-division
  step: "02.6"
  kind: slip
  why: A wait shorter than the compute time counts as none.
  edits:
    - class: Sizing
      find: "(double) waitNanos / computeNanos"
      replace: "(double) (waitNanos / computeNanos)"

- name: sizing-to-zero-threads
  step: "02.6"
  kind: slip
  why: A small share of one core rounds down to a pool with no threads.
  edits:
    - class: Sizing
      find: "Math.max(1,"
      replace: "Math.max(0,"

- name: sizing-accepts-nan
  step: "02.6"
  kind: slip
  why: Every comparison with NaN is false, so a check for "out of range" lets it through.
  edits:
    - class: Sizing
      find: "utilisation > 0 && utilisation <= 1"
      replace: "!(utilisation <= 0 || utilisation > 1)"
