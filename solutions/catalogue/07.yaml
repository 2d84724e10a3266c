- name: ring-tail-never-wraps
  step: "07.1"
  kind: slip
  why: The tail runs off the end of the array instead of returning to its start.
  edits:
    - class: RingBuffer
      find: "tail = after(tail);"
      replace: "tail++;"

- name: ring-keeps-removed-element
  step: "07.1"
  kind: slip
  why: A slot that is not cleared keeps a finished task reachable.
  edits:
    - class: RingBuffer
      find: "slots[head] = null;"
      replace: ""

- name: ring-wraps-by-remainder
  step: "07.1"
  kind: right
  why: It wraps the indices with the remainder operator.
  edits:
    - class: RingBuffer
      find: "tail = after(tail);"
      replace: "tail = (tail + 1) % slots.length;"
    - class: RingBuffer
      find: "head = after(head);"
      replace: "head = (head + 1) % slots.length;"

- name: ring-clears-only-when-emptied
  step: "07.1"
  kind: slip
  why: The slot is cleared only when the buffer becomes empty, so elements removed earlier stay reachable from the ring.
  edits:
    - class: RingBuffer
      find: "slots[head] = null;"
      replace: "if (size == 1) { slots[head] = null; }"

- name: take-waits-with-if
  step: "07.2"
  kind: race
  guard: true
  why: Another consumer can take the element before the woken one has the lock back.
  edits:
    - class: ArrayQueue
      find: "while (ring.isEmpty()) { notEmpty.await(); }"
      replace: "if (ring.isEmpty()) { notEmpty.await(); }"

- name: put-waits-with-if
  step: "07.2"
  kind: race
  guard: true
  why: Another producer can fill the slot before the woken one has the lock back.
  edits:
    - class: ArrayQueue
      find: "while (ring.isFull()) { notFull.await(); }"
      replace: "if (ring.isFull()) { notFull.await(); }"

- name: enqueue-wakes-nobody
  step: "07.2"
  kind: race
  guard: true
  why: enqueue does not signal, so a consumer that came first sleeps on although there is an element.
  edits:
    - class: ArrayQueue
      find: "notEmpty.signal();"
      replace: ""

- name: dequeue-wakes-nobody
  step: "07.2"
  kind: race
  guard: true
  why: dequeue does not signal, so a producer that came first sleeps on although there is room.
  edits:
    - class: ArrayQueue
      find: "notFull.signal(); return element;"
      replace: "return element;"

- name: one-condition-for-both-sides
  step: "07.2"
  kind: race
  why: With both sides on one condition, the signal can wake a thread of the wrong side and be used up.
  edits:
    - class: ArrayQueue
      find: "notFull.signal(); return element;"
      replace: "notEmpty.signal(); return element;"
    - class: ArrayQueue
      find: "notFull.await();"
      replace: "notEmpty.await();"

- name: take-ignores-interrupts
  step: "07.2"
  kind: slip
  why: take ignores interrupts, so a shutdown can never wake an idle worker.
  edits:
    - class: ArrayQueue
      find: "notEmpty.await();"
      replace: "notEmpty.awaitUninterruptibly();"

- name: put-accepts-null
  step: "07.2"
  kind: slip
  why: put accepts null, which poll cannot tell from an empty queue.
  edits:
    - class: ArrayQueue
      find: "public void put(E element) throws InterruptedException { requireNonNull(element, \"element\");"
      replace: "public void put(E element) throws InterruptedException {"

- name: array-queue-wakes-everyone
  step: "07.2"
  kind: right
  why: It wakes all waiters of the other side, which is slower but safe.
  edits:
    - class: ArrayQueue
      find: "notEmpty.signal();"
      replace: "notEmpty.signalAll();"
    - class: ArrayQueue
      find: "notFull.signal(); return element;"
      replace: "notFull.signalAll(); return element;"

- name: signal-only-when-it-was-full
  step: "07.2"
  kind: race
  why: If two elements are taken before the first producer wakes, only one signal is sent, and the other producer sleeps on although there is room.
  edits:
    - class: ArrayQueue
      find: "E element = ring.removeFirst(); notFull.signal();"
      replace: |
        if (ring.isFull()) {
            notFull.signal();
        }
        E element = ring.removeFirst();

- name: put-and-take-reuse-offer-and-poll
  step: "07.2"
  kind: right
  why: The lock is reentrant, so the waiting methods can loop on the ones that do not wait.
  edits:
    - class: ArrayQueue
      members: |
        @Override
        public void put(E element) throws InterruptedException {
            lock.lockInterruptibly();
            try {
                while (!offer(element)) {
                    notFull.await();
                }
            } finally {
                lock.unlock();
            }
        }
        @Override
        public E take() throws InterruptedException {
            lock.lockInterruptibly();
            try {
                E element;
                while ((element = poll()) == null) {
                    notEmpty.await();
                }
                return element;
            } finally {
                lock.unlock();
            }
        }

- name: timed-poll-restarts-its-clock
  step: "07.3"
  kind: race
  why: Each wake-up that finds no element starts the whole time limit again.
  edits:
    - class: ArrayQueue
      find: "nanosLeft = notEmpty.awaitNanos(nanosLeft);"
      replace: "nanosLeft = notEmpty.awaitNanos(unit.toNanos(timeout));"

- name: timed-offer-restarts-its-clock
  step: "07.3"
  kind: race
  why: Each wake-up that finds no room starts the whole time limit again.
  edits:
    - class: ArrayQueue
      find: "nanosLeft = notFull.awaitNanos(nanosLeft);"
      replace: "nanosLeft = notFull.awaitNanos(unit.toNanos(timeout));"

- name: timed-poll-waits-only-once
  step: "07.3"
  kind: race
  why: A consumer that is woken and finds no element gives up while it still has time.
  edits:
    - class: ArrayQueue
      find: "nanosLeft = notEmpty.awaitNanos(nanosLeft);"
      replace: "notEmpty.awaitNanos(nanosLeft); nanosLeft = 0;"

- name: timed-offer-waits-only-once
  step: "07.3"
  kind: race
  why: A producer that is woken and finds no room gives up while it still has time.
  edits:
    - class: ArrayQueue
      find: "nanosLeft = notFull.awaitNanos(nanosLeft);"
      replace: "notFull.awaitNanos(nanosLeft); nanosLeft = 0;"

- name: timed-poll-with-a-deadline-object
  step: "07.3"
  kind: right
  why: It fixes a Deadline once instead of carrying the time left.
  edits:
    - class: ArrayQueue
      members: |
        @Override
        public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
            var deadline = dev.poolcraft.executor.internal.Deadline.after(timeout, unit);
            lock.lockInterruptibly();
            try {
                while (ring.isEmpty() && !deadline.hasPassed()) {
                    deadline.await(notEmpty);
                }
                return ring.isEmpty() ? null : dequeue();
            } finally {
                lock.unlock();
            }
        }

- name: timed-offer-takes-no-last-look
  step: "07.3"
  kind: race
  why: A producer that is signalled but gets the lock late gives up and wastes the signal, so another sleeps on although there is room.
  edits:
    - class: ArrayQueue
      find: "nanosLeft = notFull.awaitNanos(nanosLeft);"
      replace: |
        nanosLeft = notFull.awaitNanos(nanosLeft);
        if (nanosLeft <= 0) {
            return false;
        }

- name: timed-poll-takes-no-last-look
  step: "07.3"
  kind: race
  why: A consumer that is signalled but gets the lock late gives up and wastes the signal, so another sleeps on although there is an element.
  edits:
    - class: ArrayQueue
      find: "nanosLeft = notEmpty.awaitNanos(nanosLeft);"
      replace: |
        nanosLeft = notEmpty.awaitNanos(nanosLeft);
        if (nanosLeft <= 0) {
            return null;
        }

- name: limit-counted-in-milliseconds
  step: "07.3"
  kind: slip
  why: A limit of less than a millisecond becomes no wait at all.
  edits:
    - class: ArrayQueue
      find: "poll(long timeout, TimeUnit unit) throws InterruptedException { long nanosLeft = unit.toNanos(timeout);"
      replace: "poll(long timeout, TimeUnit unit) throws InterruptedException { long nanosLeft = TimeUnit.MILLISECONDS.toNanos(unit.toMillis(timeout));"

- name: timed-offer-times-out-on-lock
  step: "07.3"
  kind: race
  why: offer(e, 0, unit) on a queue with room returns false because another thread holds the lock at that moment.
  edits:
    - class: ArrayQueue
      find: "lock.lockInterruptibly(); try { while (ring.isFull()) { if (nanosLeft"
      replace: |
        long start = System.nanoTime();
        if (!lock.tryLock(nanosLeft, TimeUnit.NANOSECONDS)) {
            return false;
        }
        nanosLeft = Math.max(0, nanosLeft) - (System.nanoTime() - start);
        try { while (ring.isFull()) { if (nanosLeft

- name: no-cascade-among-consumers
  step: "07.4"
  kind: race
  guard: true
  why: Two elements that arrive together send one signal, and the first consumer does not pass it on, so the second sleeps on.
  edits:
    - class: LinkedQueue
      find: "if (countBefore > 1) { notEmpty.signal(); }"
      replace: ""

- name: no-cascade-among-producers
  step: "07.4"
  kind: race
  guard: true
  why: Two removals that come together send one signal, and the first producer does not pass it on, so the second sleeps on.
  edits:
    - class: LinkedQueue
      find: "if (countBefore + 1 < capacity) { notFull.signal(); }"
      replace: ""

- name: first-element-wakes-nobody
  step: "07.4"
  kind: race
  guard: true
  why: An element that goes into an empty queue sends no signal, so the consumers sleep on.
  edits:
    - class: LinkedQueue
      find: "signal(takeLock, notEmpty);"
      replace: ""

- name: first-free-slot-wakes-nobody
  step: "07.4"
  kind: race
  guard: true
  why: A removal from a full queue sends no signal, so the producers sleep on.
  edits:
    - class: LinkedQueue
      find: "if (countBefore == capacity) { signal(putLock, notFull); }"
      replace: ""

- name: linked-count-get-then-set
  step: "07.4"
  kind: race
  why: A consumer holds the other lock, so it can change the count between the producer's read and its write.
  edits:
    - class: LinkedQueue
      find: "int countBefore = count.getAndIncrement();"
      replace: "int countBefore = count.get(); count.set(countBefore + 1);"

- name: counted-before-linked
  step: "07.4"
  kind: race
  why: A consumer sees the count rise and finds no node.
  edits:
    - class: LinkedQueue
      find: "chain.addLast(element); int countBefore = count.getAndIncrement();"
      replace: "int countBefore = count.getAndIncrement(); chain.addLast(element);"

- name: wakes-consumer-by-current-count
  step: "07.4"
  kind: race
  why: By the time the count is read again a second producer has raised it, so neither signals.
  edits:
    - class: LinkedQueue
      find: "if (countBefore == 0)"
      replace: "if (count.get() == 1)"

- name: takes-put-lock-inside-take-lock
  step: "07.4"
  kind: race
  why: A consumer takes the two locks in the opposite order to remove, so the two can deadlock.
  edits:
    - class: LinkedQueue
      find: "if (countBefore > 1) {"
      replace: "if (countBefore == capacity) { signal(putLock, notFull); } if (countBefore > 1) {"

- name: linked-queue-signals-every-time
  step: "07.4"
  kind: right
  why: It signals the other side after every operation, which needs no cascade but makes the two locks pointless.
  edits:
    - class: LinkedQueue
      find: "if (countBefore == 0) { signal(takeLock, notEmpty); }"
      replace: "signal(takeLock, notEmpty);"
    - class: LinkedQueue
      find: "if (countBefore > 1) { notEmpty.signal(); }"
      replace: ""

- name: linked-queue-waits-once
  step: "07.4"
  kind: race
  why: A newcomer takes the element between the signal and the wake-up, and the waiter gives up.
  edits:
    - class: LinkedQueue
      find: "while (nanosLeft > 0 && stuck.getAsBoolean())"
      replace: "if (nanosLeft > 0 && stuck.getAsBoolean())"

- name: linked-queue-restarts-its-clock
  step: "07.4"
  kind: race
  why: Each wake-up that finds nothing starts the whole wait again.
  edits:
    - class: LinkedQueue
      find: "nanosLeft = condition.awaitNanos(nanosLeft);"
      replace: "if (condition.awaitNanos(nanosLeft) <= 0) { return; }"

- name: linked-queue-waits-292-years
  step: "07.4"
  kind: right
  why: It treats FOREVER as any other time, which no program outlives.
  edits:
    - class: LinkedQueue
      find: "if (nanosLeft == FOREVER) { condition.await(); } else { nanosLeft = condition.awaitNanos(nanosLeft); }"
      replace: "nanosLeft = condition.awaitNanos(nanosLeft);"

- name: looks-and-joins-separately
  step: "07.5"
  kind: race
  why: A producer and a consumer both see nobody, and then both wait.
  edits:
    - class: HandoffQueue
      find: "if (self != null && fair) {"
      replace: "lock.unlock(); lock.lock(); if (self != null && fair) {"

- name: handoff-without-the-lock
  step: "07.5"
  kind: race
  guard: true
  why: Without the lock, two producers can hand their tasks to the same consumer.
  edits:
    - class: HandoffQueue
      find: "lock.lock(); try { partner = line.first();"
      replace: "try { partner = line.first();"
    - class: HandoffQueue
      find: "finally { lock.unlock(); } partner.wake();"
      replace: "finally { } partner.wake();"

- name: partner-not-woken
  step: "07.5"
  kind: race
  guard: true
  why: The partner is matched but not woken, so it sleeps on with its element.
  edits:
    - class: HandoffQueue
      find: "partner.wake();"
      replace: ""

- name: partner-stays-in-line
  step: "07.5"
  kind: slip
  why: The partner is not taken out of the line, so the next producer hands its task to a consumer that has gone.
  edits:
    - class: HandoffQueue
      find: "line.remove(partner);"
      replace: ""

- name: matches-its-own-kind
  step: "07.5"
  kind: slip
  why: Two producers meet, and both believe that they delivered.
  edits:
    - class: HandoffQueue
      find: "partner == null || partner.isProducer() == (offered != null)"
      replace: "partner == null"

- name: handoff-always-fair
  step: "07.5"
  kind: slip
  why: Every idle worker gets a turn, so none reaches its keep-alive.
  edits:
    - class: HandoffQueue
      find: "line.addFirst(self);"
      replace: "line.addLast(self);"

- name: handoff-wakes-under-the-lock
  step: "07.5"
  kind: right
  why: It wakes the partner before letting go of the lock.
  edits:
    - class: HandoffQueue
      find: "partner.wake();"
      replace: ""
    - class: HandoffQueue
      find: "partner.match(offered);"
      replace: "partner.match(offered); partner.wake();"

- name: matched-after-the-unlock
  step: "07.5"
  kind: race
  why: A waiter that times out between the unlock and the match reports failure, while its partner reports success.
  edits:
    - class: HandoffQueue
      find: "partner.match(offered); } finally { lock.unlock(); }"
      replace: |
        } finally {
            lock.unlock();
        }
        partner.match(offered);

- name: gives-up-without-recheck
  step: "07.6"
  kind: race
  guard: true
  why: A task handed over just as the time ran out is lost.
  edits:
    - class: HandoffQueue
      find: "if (self.isMatched()) { return self.exchanged(); }"
      replace: ""

- name: recheck-outside-the-lock
  step: "07.6"
  kind: race
  why: The match can still come between the recheck and leaving the line.
  edits:
    - class: HandoffQueue
      find: "lock.lock(); try { if (self.isMatched()) { return self.exchanged(); }"
      replace: "if (self.isMatched()) { return self.exchanged(); } lock.lock(); try {"

- name: match-swallows-the-interrupt
  step: "07.6"
  kind: race
  why: The exchange stands, but the interrupt that came with it is lost.
  edits:
    - class: HandoffQueue
      find: "if (self.isMatched()) { return"
      replace: "if (self.isMatched()) { Thread.interrupted(); return"

- name: gives-up-but-stays-in-line
  step: "07.6"
  kind: slip
  why: A waiter that gives up stays in the line, so the next task is handed to a worker that has gone.
  edits:
    - class: HandoffQueue
      find: "line.remove(self);"
      replace: ""

- name: matched-waiter-leaves-twice
  step: "07.6"
  kind: race
  why: A matched waiter has no neighbours any more, so removing it again empties the line and strands the others.
  edits:
    - class: HandoffQueue
      find: "if (self.isMatched()) { return self.exchanged(); } line.remove(self);"
      replace: "line.remove(self); if (self.isMatched()) { return self.exchanged(); }"

- name: gives-up-anothers-place
  step: "07.6"
  kind: slip
  why: The waiter at the front is taken out, whoever it was that gave up.
  edits:
    - class: HandoffQueue
      find: "line.remove(self);"
      replace: "line.remove(requireNonNull(line.first()));"

- name: equal-deadlines-in-any-order
  step: "07.7"
  kind: slip
  why: Ties are not broken by arrival, so the heap shuffles elements with the same deadline.
  edits:
    - class: DelayHeap
      find: "order != 0 ? order < 0 : arrivalOfA < arrivalOfB"
      replace: "order < 0"

- name: poll-ignores-the-delay
  step: "07.7"
  kind: slip
  why: A task is handed out before it is due.
  edits:
    - class: DelayHeapQueue
      find: "nanosUntilDue() <= 0 ? heap.removeFirst()"
      replace: "heap.size() > 0 ? heap.removeFirst()"

- name: due-checked-outside-the-lock
  step: "07.7"
  kind: race
  why: Two consumers see one due element, and the second removes the next, which is not due.
  edits:
    - class: DelayHeapQueue
      find: "lock.lock(); try { return nanosUntilDue() <= 0 ? heap.removeFirst() : null;"
      replace: "E first = peek(); if (first == null || first.getDelay(NANOSECONDS) > 0) { return null; } lock.lock(); try { return heap.removeFirst();"

- name: zero-delay-is-not-due
  step: "07.7"
  kind: slip
  why: An element is held back at the very instant when it is due.
  edits:
    - class: DelayHeapQueue
      find: "nanosUntilDue() <= 0 ? heap.removeFirst() : null"
      replace: "nanosUntilDue() < 0 ? heap.removeFirst() : null"

- name: order-must-be-minus-one
  step: "07.7"
  kind: slip
  why: compareTo promises only a sign, so an element that compares by subtraction leaves out of turn.
  edits:
    - class: DelayHeap
      find: "order < 0"
      replace: "order == -1"

- name: delay-read-in-milliseconds
  step: "07.7"
  kind: slip
  why: The delay is rounded down, so an element leaves up to a millisecond before it is due.
  edits:
    - class: DelayHeapQueue
      find: "return nanosUntilDue() <= 0 ? heap.removeFirst() : null;"
      replace: |
        E first = heap.first();
        return first == null || first.getDelay(TimeUnit.MILLISECONDS) > 0 ? null : heap.removeFirst();

- name: earlier-task-wakes-nobody
  step: "07.8"
  kind: race
  guard: true
  why: The waiters sleep through the deadline of the new first element.
  edits:
    - class: DelayHeapQueue
      find: "leader = null; lookAgain.signal();"
      replace: "leader = null;"

- name: earlier-task-keeps-the-leader
  step: "07.8"
  kind: race
  guard: true
  why: The signal reaches a follower, who sees a leader and sleeps again, while that leader has the old alarm.
  edits:
    - class: DelayHeapQueue
      find: "leader = null; lookAgain.signal();"
      replace: "lookAgain.signal();"

- name: lead-not-passed-on
  step: "07.8"
  kind: race
  guard: true
  why: The followers sleep for ever once the leader has left.
  edits:
    - class: DelayHeapQueue
      find: "if (leader == null && heap.size() > 0) { lookAgain.signal(); }"
      replace: ""

- name: leader-never-steps-down
  step: "07.8"
  kind: slip
  why: The leader never clears the field, so every later waiter follows a thread that has gone.
  edits:
    - class: DelayHeapQueue
      find: "if (self.equals(leader)) { leader = null; }"
      replace: ""

- name: deposed-leader-clears-the-post
  step: "07.8"
  kind: slip
  why: A deposed leader that wakes clears the field although another thread leads by now, and then two threads have an alarm for one element.
  edits:
    - class: DelayHeapQueue
      find: "if (self.equals(leader)) { leader = null; }"
      replace: "leader = null;"

- name: everyone-leads
  step: "07.8"
  kind: slip
  why: Each deadline wakes every waiter, and all but one for nothing.
  edits:
    - class: DelayHeapQueue
      find: "leader != null || nanosLeft <= nanosUntilDue"
      replace: "nanosLeft <= nanosUntilDue"

- name: leads-past-its-own-limit
  step: "07.8"
  kind: slip
  why: A timed poll sleeps until the element is due, however short its limit.
  edits:
    - class: DelayHeapQueue
      find: "leader != null || nanosLeft <= nanosUntilDue"
      replace: "leader != null || nanosUntilDue == FOREVER"

- name: leading-costs-no-time
  step: "07.8"
  kind: slip
  why: The time spent as leader is not taken off the limit.
  edits:
    - class: DelayHeapQueue
      find: "nanosLeft - waited"
      replace: "nanosLeft"

- name: leader-times-itself
  step: "07.8"
  kind: right
  why: It waits in one place, and measures the time spent with the clock.
  edits:
    - class: DelayHeapQueue
      members: |
        private long leadOrFollow(long nanosUntilDue, long nanosLeft) throws InterruptedException {
            boolean leads = leader == null && nanosUntilDue < nanosLeft;
            if (leads) {
                leader = Thread.currentThread();
            }
            long start = System.nanoTime();
            try {
                lookAgain.awaitNanos(leads ? nanosUntilDue : nanosLeft);
            } finally {
                if (leader == Thread.currentThread()) {
                    leader = null;
                }
            }
            return nanosLeft == FOREVER ? FOREVER : nanosLeft - (System.nanoTime() - start);
        }

- name: leads-for-as-long-as-it-can-stay
  step: "07.8"
  kind: right
  why: A caller with a short limit leads until that limit and then passes the lead on, and FOREVER counts down like any other time.
  edits:
    - class: DelayHeapQueue
      members: |
        private long leadOrFollow(long nanosUntilDue, long nanosLeft) throws InterruptedException {
            if (leader != null || nanosUntilDue == FOREVER) {
                return lookAgain.awaitNanos(nanosLeft);
            }
            long nap = Math.min(nanosUntilDue, nanosLeft);
            leader = Thread.currentThread();
            try {
                return nanosLeft - (nap - lookAgain.awaitNanos(nap));
            } finally {
                if (leader == Thread.currentThread()) {
                    leader = null;
                }
            }
        }

- name: leader-rounds-down-to-millis
  step: "07.8"
  kind: slip
  why: The wait is rounded down to milliseconds, so the leader spins through the last one.
  edits:
    - class: DelayHeapQueue
      find: "long waited = nanosUntilDue - lookAgain.awaitNanos(nanosUntilDue);"
      replace: "long start = System.nanoTime(); lookAgain.await(nanosUntilDue / 1_000_000, TimeUnit.MILLISECONDS); long waited = System.nanoTime() - start;"

- name: extreme-delay-not-cut
  step: "07.9"
  kind: slip
  why: With the longest delay, a task compares as sooner than one that is overdue, and blocks it.
  edits:
    - class: TimedTask
      find: "Math.min(nanos, LONGEST_DELAY_NANOS)"
      replace: "nanos"

- name: deadlines-compared-as-numbers
  step: "07.9"
  kind: slip
  why: Deadlines are compared as plain numbers, so their order flips where the clock overflows.
  edits:
    - class: TimedTask
      find: "Long.signum(a - b)"
      replace: "Long.compare(a, b)"

- name: fixed-rate-drifts
  step: "07.9"
  kind: slip
  why: Counting from now adds every lateness to all later runs.
  edits:
    - class: Cadence
      find: "case FIXED_RATE -> lastDeadline + period;"
      replace: "case FIXED_RATE -> now + period;"

- name: requeued-with-old-deadline
  step: "07.9"
  kind: slip
  why: The heap sorts the task by a deadline that then changes.
  edits:
    - class: PeriodicTask
      find: "owner.requeue(this);"
      replace: ""
    - class: PeriodicTask
      find: "deadline = cadence"
      replace: "owner.requeue(this); deadline = cadence"

- name: requeued-after-failure
  step: "07.9"
  kind: slip
  why: A task whose future has ended goes round the queue for ever.
  edits:
    - class: PeriodicTask
      find: "if (runAndReset()) {"
      replace: "runAndReset(); {"

- name: beats-compared-as-numbers
  step: "07.9"
  kind: slip
  why: When the clock overflows, a run whose time has passed looks like one that is still to come.
  edits:
    - class: Cadence
      find: "long missedBeats = Math.max(0, now - lastDeadline - 1) / period;"
      replace: "long missedBeats = lastDeadline + period >= now ? 0 : Math.max(0, now - lastDeadline - 1) / period;"

- name: skips-by-remainder
  step: "07.9"
  kind: right
  why: It finds the next deadline from the remainder of a division by the period, without counting the missed runs.
  edits:
    - class: Cadence
      find: "long missedBeats = Math.max(0, now - lastDeadline - 1) / period; yield lastDeadline + (missedBeats + 1) * period;"
      replace: |
        long next = lastDeadline + period;
        yield next - now >= 0 ? next : now + Math.floorMod(next - now, period);

- name: discard-just-forgets
  step: "07.10"
  kind: slip
  why: The task is dropped without pool.discard, so its future never ends.
  edits:
    - class: DiscardPolicy
      find: "pool.discard(task);"
      replace: ""

- name: caller-runs-after-shutdown
  step: "07.10"
  kind: slip
  why: A pool that is shut down still starts new tasks.
  edits:
    - class: CallerRunsPolicy
      find: "if (pool.isShutdown()) { throw pool.refusal(task); }"
      replace: ""

- name: caller-runs-drops-after-shutdown
  step: "07.10"
  kind: slip
  why: After a shutdown the task is dropped in silence, and its future never ends.
  edits:
    - class: CallerRunsPolicy
      find: "throw pool.refusal(task);"
      replace: "return;"

- name: caller-runs-swallows-the-failure
  step: "07.10"
  kind: slip
  why: The task fails and nobody hears of it.
  edits:
    - class: CallerRunsPolicy
      find: "task.run();"
      replace: |
        try {
            task.run();
        } catch (RuntimeException ignored) {
        }

- name: evicted-future-never-ends
  step: "07.11"
  kind: slip
  why: The oldest task is dropped without pool.discard, so whoever waits for it waits for ever.
  edits:
    - class: DiscardOldestPolicy
      find: "pool.discard(oldest);"
      replace: ""

- name: evicts-after-shutdown
  step: "07.11"
  kind: slip
  why: Tasks that shutdown promised to run are dropped for one that cannot get in.
  edits:
    - class: DiscardOldestPolicy
      find: "while (!pool.isShutdown())"
      replace: "while (true)"

- name: discard-oldest-recurses
  step: "07.11"
  kind: slip
  why: With nothing to evict, execute and the policy call each other until the stack overflows.
  edits:
    - class: DiscardOldestPolicy
      find: "if (pool.tryExecute(task)) { return; }"
      replace: "pool.execute(task); if (task != null) { return; }"

- name: evicts-only-once
  step: "07.11"
  kind: slip
  why: If another submitter takes the room, the newest task is dropped instead of an older one.
  edits:
    - class: DiscardOldestPolicy
      find: "if (oldest == null) { break; }"
      replace: "break;"

- name: evicts-by-peek-then-remove
  step: "07.11"
  kind: race
  why: Two submitters see the same oldest task, and both drop it.
  edits:
    - class: DiscardOldestPolicy
      find: "pool.getQueue().poll();"
      replace: "pool.getQueue().peek(); pool.getQueue().remove(oldest);"

- name: discard-oldest-by-recursion
  step: "07.11"
  kind: right
  why: It calls execute again after each eviction, and stops when there is nothing to evict.
  edits:
    - class: DiscardOldestPolicy
      members: |
        @Override
        public void rejectedExecution(Runnable task, PoolView pool) {
            Runnable oldest = pool.isShutdown() ? null : pool.getQueue().poll();
            if (oldest != null) {
                pool.discard(oldest);
                pool.execute(task);
            } else if (!pool.tryExecute(task)) {
                pool.discard(task);
            }
        }

- name: discard-oldest-checks-shutdown-once
  step: "07.11"
  kind: slip
  why: After a shutdown every retry fails, so the loop throws away the whole queue of accepted tasks.
  edits:
    - class: DiscardOldestPolicy
      find: "while (!pool.isShutdown())"
      replace: |
        boolean running = !pool.isShutdown();
        while (running)

- name: dropped-beside-an-empty-queue
  step: "07.11"
  kind: slip
  why: Workers emptied the queue after the refusal, and the task is dropped although there is room.
  edits:
    - class: DiscardOldestPolicy
      find: "if (pool.tryExecute(task))"
      replace: "if (oldest != null && pool.tryExecute(task))"

- name: discard-oldest-judges-emptiness-afterwards
  step: "07.11"
  kind: race
  why: A rival takes the room, we are refused, and a worker then empties the queue; the task is dropped without being offered once more after the queue was found empty.
  edits:
    - class: DiscardOldestPolicy
      find: "if (oldest == null)"
      replace: "if (pool.getQueue().isEmpty())"

- name: array-cascade-only-in-take
  step: "07.3"
  kind: race
  why: "Two elements arrive with one signal, which wakes a timed poll. Only take passes the signal on, so a sleeping take stays asleep beside the second element."
  edits:
    - class: ArrayQueue
      members: |
        private void enqueue(E element) {
            ring.addLast(element);
            if (ring.size() == 1) {
                notEmpty.signal();
            }
        }
        public E take() throws InterruptedException {
            lock.lockInterruptibly();
            try {
                while (ring.isEmpty()) {
                    notEmpty.await();
                }
                E element = dequeue();
                if (!ring.isEmpty()) {
                    notEmpty.signal();
                }
                return element;
            } finally {
                lock.unlock();
            }
        }
