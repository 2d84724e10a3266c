- name: hits-counted-in-two-steps
  step: "00.1"
  kind: race
  guard: true
  starter: true
  why: Two threads both read 0 and both write 1, so one visit is lost.
  edits:
    - class: HitCounter
      members: |
        private int hits;

        public int recordHit() {
            int number = hits + 1;
            hits = number;
            return number;
        }

        public int total() {
            return hits;
        }

- name: hits-plus-plus-on-a-volatile
  step: "00.1"
  kind: race
  why: The operator ++ is a read and then a write, on a volatile field too.
  edits:
    - class: HitCounter
      members: |
        private volatile int hits;

        public int recordHit() {
            return ++hits;
        }

        public int total() {
            return hits;
        }

- name: hits-get-then-set
  step: "00.1"
  kind: race
  why: Each call on an atomic is one step, but another thread can run between two calls.
  edits:
    - class: HitCounter
      find: "return hits.incrementAndGet();"
      replace: |
        int number = hits.get() + 1;
        hits.set(number);
        return number;

- name: hit-number-read-afterwards
  step: "00.1"
  kind: race
  why: Another visit can be counted between the increment and the read, and then both visitors get its number.
  edits:
    - class: HitCounter
      find: "return hits.incrementAndGet();"
      replace: |
        hits.incrementAndGet();
        return hits.get();

- name: hits-numbered-from-zero
  step: "00.1"
  kind: slip
  why: getAndIncrement returns the value from before the visit.
  edits:
    - class: HitCounter
      find: "incrementAndGet"
      replace: "getAndIncrement"

- name: hit-total-read-without-the-lock
  step: "00.1"
  kind: race
  why: A reader that takes no lock may never see the visits.
  edits:
    - class: HitCounter
      members: |
        private int hits;

        public synchronized int recordHit() {
            return ++hits;
        }

        public int total() {
            return hits;
        }

- name: hits-synchronized
  step: "00.1"
  kind: right
  why: A lock makes the read and the write one step too.
  edits:
    - class: HitCounter
      members: |
        private int hits;

        public synchronized int recordHit() {
            return ++hits;
        }

        public synchronized int total() {
            return hits;
        }

- name: stop-flag-is-plain
  step: "00.2"
  kind: race
  guard: true
  starter: true
  why: Nothing makes one thread's write to a plain field visible to another, so the loop may never end.
  edits:
    - class: Animation
      find: "private volatile boolean"
      replace: "private boolean"

- name: stop-flag-locked-by-the-writer-only
  step: "00.2"
  kind: race
  why: A lock makes a write visible only to threads that take the same lock.
  edits:
    - class: Animation
      members: |
        private boolean stopped;

        public synchronized void stop() {
            stopped = true;
        }

- name: play-holds-the-lock-that-stop-needs
  step: "00.2"
  kind: race
  why: The painter keeps the lock for as long as it plays, so stop can never get in.
  edits:
    - class: Animation
      find: "public void play"
      replace: "public synchronized void play"
    - class: Animation
      find: "public void stop"
      replace: "public synchronized void stop"

- name: stop-flag-read-once
  step: "00.2"
  kind: slip
  why: A local copy of the flag never changes.
  edits:
    - class: Animation
      find: "while (!stopped)"
      replace: |
        boolean seen = stopped;
        while (!seen)

- name: stop-flag-is-atomic
  step: "00.2"
  kind: right
  why: An AtomicBoolean is read and written like a volatile field.
  edits:
    - class: Animation
      imports: [java.util.concurrent.atomic.AtomicBoolean]
      members: |
        private final AtomicBoolean stopped = new AtomicBoolean();

        public void play(Runnable drawFrame) {
            while (!stopped.get()) {
                drawFrame.run();
            }
        }

        public void stop() {
            stopped.set(true);
        }

- name: stock-checked-then-set
  step: "00.3"
  kind: race
  guard: true
  starter: true
  why: Two customers both see the last item, and both take it.
  edits:
    - class: Stock
      members: |
        public boolean tryTake(int wanted) {
            int seen = left.get();
            if (seen < wanted) {
                return false;
            }
            left.set(seen - wanted);
            return true;
        }

- name: stock-tried-once
  step: "00.3"
  kind: race
  why: A failed compare-and-set means that someone else ordered, not that too few items are left.
  edits:
    - class: Stock
      find: "if (left.compareAndSet(seen, seen - wanted)) { return true; }"
      replace: "return left.compareAndSet(seen, seen - wanted);"

- name: stock-tried-a-thousand-times
  step: "00.3"
  kind: race
  why: The loop gives up after a thousand tries, but a customer can be overtaken any number of times.
  edits:
    - class: Stock
      find: "while (true) {"
      replace: "for (int tries = 0; tries < 1000; tries++) {"
    - class: Stock
      find: "return true; } }"
      replace: "return true; } } return false;"

- name: stock-result-of-cas-ignored
  step: "00.3"
  kind: race
  why: A compare-and-set that returns false has taken nothing.
  edits:
    - class: Stock
      find: "if (left.compareAndSet(seen, seen - wanted)) { return true; }"
      replace: |
        left.compareAndSet(seen, seen - wanted);
        return true;

- name: stock-compared-with-a-fresh-read
  step: "00.3"
  kind: race
  why: The compare-and-set must expect the very value that was checked.
  edits:
    - class: Stock
      find: "compareAndSet(seen,"
      replace: "compareAndSet(left.get(),"

- name: stock-taken-then-put-back
  step: "00.3"
  kind: race
  why: Until the items are put back, other threads see a stock below zero.
  edits:
    - class: Stock
      members: |
        public boolean tryTake(int wanted) {
            if (left.addAndGet(-wanted) >= 0) {
                return true;
            }
            left.addAndGet(wanted);
            return false;
        }

- name: stock-get-and-update
  step: "00.3"
  kind: right
  why: getAndUpdate is the same loop, ready made.
  edits:
    - class: Stock
      members: |
        public boolean tryTake(int wanted) {
            return left.getAndUpdate(seen -> seen < wanted ? seen : seen - wanted) >= wanted;
        }

- name: stock-get-then-set-under-a-lock
  step: "00.3"
  kind: right
  why: With the only writer under a lock, nothing can change between the check and the set.
  edits:
    - class: Stock
      members: |
        public synchronized boolean tryTake(int wanted) {
            if (left.get() < wanted) {
                return false;
            }
            left.set(left.get() - wanted);
            return true;
        }

- name: budget-has-no-lock
  step: "00.4"
  kind: race
  guard: true
  starter: true
  why: A reader can add up the pots while the money is in neither, and two savers can both pass the check.
  edits:
    - class: Budget
      members: |
        public void save(int amount) {
            if (amount > spending) {
                throw new IllegalArgumentException("There is not enough money to save " + amount);
            }
            spending = spending - amount;
            savings = savings + amount;
        }

        public int total() {
            return spending + savings;
        }

        public int saved() {
            return savings;
        }

- name: budget-total-without-the-lock
  step: "00.4"
  kind: race
  why: A lock keeps out only the threads that ask for it.
  edits:
    - class: Budget
      members: |
        public int total() {
            return spending + savings;
        }

- name: budget-savings-read-without-the-lock
  step: "00.4"
  kind: race
  why: Without the lock, a reader may never see what a saver wrote.
  edits:
    - class: Budget
      members: |
        public int saved() {
            return savings;
        }

- name: budget-unlocked-without-finally
  step: "00.4"
  kind: race
  why: The exception skips the unlock, and the next thread waits for ever.
  edits:
    - class: Budget
      members: |
        public void save(int amount) {
            lock.lock();
            if (amount > spending) {
                throw new IllegalArgumentException("There is not enough money to save " + amount);
            }
            spending = spending - amount;
            savings = savings + amount;
            lock.unlock();
        }

- name: budget-checked-before-the-lock
  step: "00.4"
  kind: race
  why: Two savers can both pass the check before either takes the lock.
  edits:
    - class: Budget
      find: "lock.lock(); try { if (amount > spending)"
      replace: |
        boolean tooMuch = amount > total() - saved();
        lock.lock();
        try {
            if (tooMuch)

- name: budget-synchronized
  step: "00.4"
  kind: right
  why: The object's own lock does as well, if every method takes it.
  edits:
    - class: Budget
      members: |
        public synchronized void save(int amount) {
            if (amount > spending) {
                throw new IllegalArgumentException("There is not enough money to save " + amount);
            }
            spending -= amount;
            savings += amount;
        }

        public synchronized int total() {
            return spending + savings;
        }

        public synchronized int saved() {
            return savings;
        }

- name: cook-waits-once-and-is-never-woken
  step: "00.5"
  kind: race
  starter: true
  why: Nobody wakes a waiting cook, and a cook who did wake would not look at the orders again.
  edits:
    - class: Kitchen
      find: "orderPlaced.signal();"
      replace: ""
    - class: Kitchen
      members: |
        public String next() throws InterruptedException {
            lock.lock();
            try {
                if (orders.isEmpty()) {
                    orderPlaced.await();
                }
                return orders.remove();
            } finally {
                lock.unlock();
            }
        }

- name: cook-is-never-woken
  step: "00.5"
  kind: race
  guard: true
  why: A cook who began to wait before the order was placed sleeps on beside it.
  edits:
    - class: Kitchen
      find: "orderPlaced.signal();"
      replace: ""

- name: cook-waits-in-an-if
  step: "00.5"
  kind: race
  guard: true
  why: A second cook can take the order before the woken one has the lock back.
  edits:
    - class: Kitchen
      find: "while (orders.isEmpty())"
      replace: "if (orders.isEmpty())"

- name: cook-is-notified
  step: "00.5"
  kind: slip
  why: notify belongs to synchronized and wait. A Condition is woken with signal.
  edits:
    - class: Kitchen
      find: "orderPlaced.signal()"
      replace: "orderPlaced.notify()"

- name: cook-naps-and-looks-again
  step: "00.5"
  kind: race
  why: An order that comes during the nap has to wait for the nap to end.
  edits:
    - class: Kitchen
      find: "orderPlaced.await();"
      replace: |
        lock.unlock();
        try {
            Thread.sleep(10);
        } finally {
            lock.lock();
        }

- name: cook-is-woken-for-the-first-order-only
  step: "00.5"
  kind: race
  why: With two cooks waiting, the second order wakes nobody.
  edits:
    - class: Kitchen
      find: "orderPlaced.signal();"
      replace: |
        if (orders.size() == 1) {
            orderPlaced.signal();
        }

- name: cooks-are-all-woken
  step: "00.5"
  kind: right
  why: signalAll wakes every cook, and those who find no order go back to waiting.
  edits:
    - class: Kitchen
      find: "orderPlaced.signal()"
      replace: "orderPlaced.signalAll()"

- name: saver-swallows-the-interrupt
  step: "00.6"
  kind: race
  guard: true
  starter: true
  why: The catch block throws away the only request to stop, so the thread never ends.
  edits:
    - class: AutoSaver
      members: |
        @Override
        public void run() {
            while (true) {
                try {
                    Thread.sleep(MINUTE_IN_MILLIS);
                    save.run();
                } catch (InterruptedException e) {
                    // The compiler made me catch this.
                }
            }
        }

- name: saver-leaves-the-flag-clear
  step: "00.6"
  kind: slip
  why: The code that called run never learns that the thread was asked to stop.
  edits:
    - class: AutoSaver
      find: "Thread.currentThread().interrupt();"
      replace: ""

- name: saver-asks-a-flag-that-was-cleared
  step: "00.6"
  kind: race
  why: Throwing InterruptedException clears the flag, so the loop's test never sees it.
  edits:
    - class: AutoSaver
      find: "while (true)"
      replace: "while (!Thread.currentThread().isInterrupted())"
    - class: AutoSaver
      find: "Thread.currentThread().interrupt(); return;"
      replace: "continue;"

- name: saver-sets-the-flag-and-goes-on
  step: "00.6"
  kind: slip
  why: With the flag set, every later sleep throws at once, and the loop spins.
  edits:
    - class: AutoSaver
      find: "return;"
      replace: "continue;"

- name: saver-loops-on-the-flag
  step: "00.6"
  kind: right
  why: Setting the flag again ends a loop that tests it.
  edits:
    - class: AutoSaver
      find: "while (true)"
      replace: "while (!Thread.currentThread().isInterrupted())"
    - class: AutoSaver
      find: "return;"
      replace: "continue;"

- name: accounts-locked-payer-first
  step: "00.7"
  kind: race
  guard: true
  starter: true
  why: Two people who pay each other each hold their own lock, and wait for the other's.
  edits:
    - class: Account
      members: |
        public void transferTo(Account other, int amount) {
            Account first = this;
            Account second = other;
            first.lock.lock();
            try {
                second.lock.lock();
                try {
                    balance = balance - amount;
                    other.balance = other.balance + amount;
                } finally {
                    second.lock.unlock();
                }
            } finally {
                first.lock.unlock();
            }
        }

- name: accounts-locked-one-at-a-time
  step: "00.7"
  kind: race
  why: Between the two locks, the money is in neither account.
  edits:
    - class: Account
      members: |
        public void transferTo(Account other, int amount) {
            add(-amount);
            other.add(amount);
        }

        private void add(int amount) {
            lock.lock();
            try {
                balance += amount;
            } finally {
                lock.unlock();
            }
        }

- name: payee-is-not-locked
  step: "00.7"
  kind: race
  why: The payee's balance changes while another thread is using it.
  edits:
    - class: Account
      find: "first = number < other.number ? this : other;"
      replace: "first = this;"
    - class: Account
      find: "second = number < other.number ? other : this;"
      replace: "second = this;"

- name: payment-dropped-when-busy
  step: "00.7"
  kind: race
  why: Giving up on the second lock avoids the deadlock by losing the payment.
  edits:
    - class: Account
      find: "second.lock.lock();"
      replace: |
        if (!second.lock.tryLock()) {
            return;
        }

- name: accounts-locked-highest-first
  step: "00.7"
  kind: right
  why: Any order will do, as long as every thread uses the same one.
  edits:
    - class: Account
      find: "first = number < other.number"
      replace: "first = number > other.number"
    - class: Account
      find: "second = number < other.number"
      replace: "second = number > other.number"
