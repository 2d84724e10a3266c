- name: reports-and-sections-share-a-pool
  step: "08.1"
  kind: slip
  starter: true
  why: Four reports take all four threads, and wait for sections that no thread is left to load.
  edits:
    - &one-pool
      class: ReportService
      find: "private final ExecutorService sectionPool;"
      replace: ""
    - &stop-one-pool
      class: ReportService
      find: "sectionPool.shutdownNow();"
      replace: ""
    - &sections-on-the-pool
      class: ReportService
      find: "sectionPool.submit"
      replace: "pool.submit"
    - &four-threads
      class: ReportService
      members: |
        public ReportService(ThreadFactory threads, UnaryOperator<String> loadSection) {
            this.loadSection = loadSection;
            this.pool = Executors.newFixedThreadPool(4, threads);
        }

- name: report-pool-made-larger
  step: "08.1"
  kind: slip
  why: Sixteen reports at once starve sixteen threads, as four did four.
  edits:
    - *one-pool
    - *stop-one-pool
    - *sections-on-the-pool
    - *four-threads
    - class: ReportService
      find: "newFixedThreadPool(4"
      replace: "newFixedThreadPool(16"

- name: report-pool-has-no-limit
  step: "08.1"
  kind: slip
  why: A cached pool never starves, because it makes a thread for every waiting report.
  edits:
    - class: ReportService
      find: "this.pool = Executors.newFixedThreadPool(2, threads)"
      replace: "this.pool = Executors.newCachedThreadPool(threads)"

- name: sections-loaded-in-turn
  step: "08.1"
  kind: slip
  why: It never hangs, but a report takes as long as all its sections together.
  edits:
    - class: ReportService
      members: |
        public Future<String> render(List<String> sections) {
            return pool.submit(() -> String.join("", sections.stream().map(loadSection).toList()));
        }

- name: report-threads-bypass-the-factory
  step: "08.1"
  kind: slip
  why: Threads that the factory did not make escape the limit of four.
  edits:
    - class: ReportService
      find: "this.pool = Executors.newFixedThreadPool(2, threads)"
      replace: "this.pool = Executors.newFixedThreadPool(4)"

- name: section-pool-never-stopped
  step: "08.1"
  kind: slip
  why: The second pool's threads keep the JVM alive.
  edits:
    - *stop-one-pool

- name: report-is-a-chain-of-futures
  step: "08.1"
  kind: right
  why: No thread waits for a section, so one pool is enough.
  edits:
    - *one-pool
    - *stop-one-pool
    - *four-threads
    - class: ReportService
      imports: [java.util.concurrent.CompletableFuture]
      members: |
        public Future<String> render(List<String> sections) {
            CompletableFuture<String> report = CompletableFuture.completedFuture("");
            for (String section : sections) {
                report = report.thenCombine(
                        CompletableFuture.supplyAsync(() -> loadSection.apply(section), pool), String::concat);
            }
            return report;
        }

- name: thumbnails-queue-without-limit
  step: "08.2"
  kind: slip
  starter: true
  why: A fixed pool's queue has no limit, so every photo that it cannot keep up with stays in memory.
  edits:
    - class: ThumbnailService
      imports: [java.util.concurrent.Executors]
      members: |
        public ThumbnailService(ThreadFactory threads, Consumer<byte[]> resize, int mostWaiting) {
            this.resize = resize;
            this.pool = Executors.newFixedThreadPool(THREADS, threads);
        }

        public boolean accept(byte[] photo) {
            pool.execute(() -> resize.accept(photo));
            return true;
        }

- name: thumbnails-made-by-the-caller
  step: "08.2"
  kind: slip
  why: Caller-runs moves the overload to the web server's threads.
  edits:
    - class: ThumbnailService
      find: "(mostWaiting), threads"
      replace: "(mostWaiting), threads, new ThreadPoolExecutor.CallerRunsPolicy()"

- name: thumbnails-discarded-in-silence
  step: "08.2"
  kind: slip
  why: The uploader is promised a thumbnail that is never made.
  edits:
    - class: ThumbnailService
      find: "(mostWaiting), threads"
      replace: "(mostWaiting), threads, new ThreadPoolExecutor.DiscardPolicy()"

- name: thumbnails-refused-by-exception
  step: "08.2"
  kind: slip
  why: The web server expects false, not an exception.
  edits:
    - class: ThumbnailService
      find: "return false;"
      replace: "throw full;"

- name: thumbnails-queue-measured-first
  step: "08.2"
  kind: race
  why: Two uploads both see the last free place.
  edits:
    - class: ThumbnailService
      imports: [java.util.concurrent.Executors]
      members: |
        private final int mostWaiting;

        public ThumbnailService(ThreadFactory threads, Consumer<byte[]> resize, int mostWaiting) {
            this.resize = resize;
            this.mostWaiting = mostWaiting;
            this.pool = Executors.newFixedThreadPool(THREADS, threads);
        }

        public boolean accept(byte[] photo) {
            if (((ThreadPoolExecutor) pool).getQueue().size() >= mostWaiting) {
                return false;
            }
            pool.execute(() -> resize.accept(photo));
            return true;
        }

- name: thumbnails-admitted-by-semaphore
  step: "08.2"
  kind: right
  why: A permit for each waiting photo bounds the queue from outside.
  edits:
    - class: ThumbnailService
      imports: [java.util.concurrent.Executors, java.util.concurrent.Semaphore]
      members: |
        private final Semaphore room;

        public ThumbnailService(ThreadFactory threads, Consumer<byte[]> resize, int mostWaiting) {
            this.resize = resize;
            this.room = new Semaphore(mostWaiting + THREADS);
            this.pool = Executors.newFixedThreadPool(THREADS, threads);
        }

        public boolean accept(byte[] photo) {
            if (!room.tryAcquire()) {
                return false;
            }
            pool.execute(() -> {
                try {
                    resize.accept(photo);
                } finally {
                    room.release();
                }
            });
            return true;
        }

- name: user-is-never-removed
  step: "08.3"
  kind: slip
  starter: true
  why: The user stays on the pool's thread, and the next guest inherits them.
  edits:
    - class: RequestHandler
      members: |
        public Future<String> handle(@Nullable String user, Callable<String> page) {
            return pool.submit(() -> {
                if (user != null) {
                    USER.set(user);
                }
                return page.call();
            });
        }

- name: user-is-only-overwritten
  step: "08.3"
  kind: slip
  why: Pages are right, but any other task on the pool runs as the last user.
  edits:
    - class: RequestHandler
      find: "if (user != null) { USER.set(user); } try { return page.call(); } finally { USER.remove(); }"
      replace: |
        USER.set(user);
        return page.call();

- name: user-removed-without-finally
  step: "08.3"
  kind: slip
  why: A page that throws leaves its user behind.
  edits:
    - class: RequestHandler
      find: "try { return page.call(); } finally { USER.remove(); }"
      replace: |
        String html = page.call();
        USER.remove();
        return html;

- name: user-removed-by-the-caller
  step: "08.3"
  kind: slip
  why: remove clears the calling thread's value, and the caller is not the pool's thread.
  edits:
    - class: RequestHandler
      members: |
        public Future<String> handle(@Nullable String user, Callable<String> page) {
            try {
                return pool.submit(() -> {
                    USER.set(user);
                    return page.call();
                });
            } finally {
                USER.remove();
            }
        }

- name: user-is-put-back
  step: "08.3"
  kind: right
  why: Restoring the former value also works when pages are nested.
  edits:
    - class: RequestHandler
      find: "if (user != null) { USER.set(user); }"
      replace: |
        String former = USER.get();
        USER.set(user);
    - class: RequestHandler
      find: "USER.remove();"
      replace: "USER.set(former);"

- name: refresh-lets-failures-escape
  step: "08.4"
  kind: slip
  starter: true
  why: The first exception ends the schedule, and goes into a future that nobody reads.
  edits:
    - class: RateCache
      members: |
        private void refresh() {
            rate = feed.getAsInt();
        }

- name: refresh-logs-and-rethrows
  step: "08.4"
  kind: slip
  why: The failure is logged, but it still ends the schedule.
  edits:
    - class: RateCache
      find: "errorLog.accept(failure);"
      replace: |
        errorLog.accept(failure);
        throw failure;

- name: refresh-hides-failures
  step: "08.4"
  kind: slip
  why: Failures are not logged, so a feed that fails for a week goes unnoticed.
  edits:
    - class: RateCache
      find: "errorLog.accept(failure);"
      replace: ""

- name: refresh-misses-errors
  step: "08.4"
  kind: slip
  why: An Error is not an Exception, and ends the schedule as silently as before.
  edits:
    - class: RateCache
      find: "Throwable failure"
      replace: "Exception failure"

- name: refresh-forgets-the-last-rate
  step: "08.4"
  kind: slip
  why: A failure sets the rate to 0, which is worse than one that is a minute old.
  edits:
    - class: RateCache
      find: "errorLog.accept(failure);"
      replace: |
        rate = 0;
        errorLog.accept(failure);

- name: refresh-gives-up-on-an-error
  step: "08.4"
  kind: right
  why: An Error may end the schedule, as long as it is logged first.
  edits:
    - class: RateCache
      find: "errorLog.accept(failure);"
      replace: |
        errorLog.accept(failure);
        if (failure instanceof Error fatal) {
            throw fatal;
        }

- name: save-runs-wherever-the-price-arrives
  step: "08.5"
  kind: slip
  starter: true
  why: thenApply runs on the thread that completes the future, so the network thread waits for the database.
  edits:
    - class: Checkout
      members: |
        public CompletableFuture<String> order(String item) {
            return askPrice.apply(item).thenApply(price -> item + " for " + price).thenApply(save);
        }

- name: save-runs-on-the-default-pool
  step: "08.5"
  kind: slip
  why: Without an executor, an async stage runs on threads that the whole JVM shares.
  edits:
    - class: Checkout
      find: "thenApplyAsync(save, databasePool)"
      replace: "thenApplyAsync(save)"

- name: database-thread-waits-for-the-price
  step: "08.5"
  kind: slip
  why: One slow price holds a database thread that other orders need.
  edits:
    - class: Checkout
      members: |
        public CompletableFuture<String> order(String item) {
            return CompletableFuture.supplyAsync(
                    () -> save.apply(item + " for " + askPrice.apply(item).join()), databasePool);
        }

- name: network-thread-waits-for-the-save
  step: "08.5"
  kind: slip
  why: The save is on the right pool, but the network thread still waits for it.
  edits:
    - class: Checkout
      find: "thenApplyAsync(save, databasePool)"
      replace: "thenApply(order -> CompletableFuture.supplyAsync(() -> save.apply(order), databasePool).join())"

- name: save-is-composed
  step: "08.5"
  kind: right
  why: thenCompose starts the save on its pool, and waits for nothing.
  edits:
    - class: Checkout
      find: "thenApplyAsync(save, databasePool)"
      replace: "thenCompose(order -> CompletableFuture.supplyAsync(() -> save.apply(order), databasePool))"

- name: audit-log-stops-at-once
  step: "08.6"
  kind: slip
  starter: true
  why: shutdownNow takes the waiting entries out of the queue, and nobody looks at what it returns.
  edits:
    - class: AuditLog
      members: |
        public List<String> close(Duration grace) {
            writer.shutdownNow();
            return List.of();
        }

- name: audit-log-does-not-wait
  step: "08.6"
  kind: slip
  why: shutdown returns at once, and the process may end before the entries are stored.
  edits:
    - class: AuditLog
      members: |
        public List<String> close(Duration grace) {
            writer.shutdown();
            return List.of();
        }

- name: audit-log-waits-without-shutdown
  step: "08.6"
  kind: slip
  why: A pool that was not shut down never terminates, so the whole grace is used up.
  edits:
    - class: AuditLog
      find: "writer.shutdown();"
      replace: ""

- name: audit-log-drops-the-rest
  step: "08.6"
  kind: slip
  why: The entries for which there was no time are lost.
  edits:
    - class: AuditLog
      find: "return writer.shutdownNow().stream().map(task -> ((Write) task).entry()).toList();"
      replace: |
        writer.shutdownNow();
        return List.of();

- name: audit-log-swallows-the-interrupt
  step: "08.6"
  kind: slip
  why: The caller never learns that it was asked to hurry.
  edits:
    - class: AuditLog
      find: "Thread.currentThread().interrupt();"
      replace: ""

- name: audit-log-always-drains
  step: "08.6"
  kind: right
  why: On a pool that has terminated, shutdownNow returns an empty list.
  edits:
    - class: AuditLog
      find: "if (writer.awaitTermination(grace.toMillis(), MILLISECONDS)) { return List.of(); }"
      replace: "writer.awaitTermination(grace.toMillis(), MILLISECONDS);"

- name: search-pool-never-grows
  step: "08.7"
  kind: slip
  starter: true
  why: A pool grows past its core size only when its queue is full, so four threads face a load that needs more.
  edits:
    - class: SearchPool
      members: |
        public static ThreadPoolExecutor create(ThreadFactory threads) {
            return new ThreadPoolExecutor(4, 12, 60, SECONDS, new ArrayBlockingQueue<>(1000), threads);
        }

- name: search-pool-sized-for-the-average
  step: "08.7"
  kind: slip
  why: Eight threads keep up on average, but the end of each burst waits too long.
  edits:
    - class: SearchPool
      find: "(12, 12,"
      replace: "(8, 8,"

- name: search-queue-too-long
  step: "08.7"
  kind: slip
  why: In a sale the queue is always full, and every search waits behind all of it.
  edits:
    - class: SearchPool
      find: "<>(12)"
      replace: "<>(24)"

- name: search-queue-too-short
  step: "08.7"
  kind: slip
  why: The queue is so short that a normal burst does not fit.
  edits:
    - class: SearchPool
      find: "<>(12)"
      replace: "<>(7)"

- name: search-pool-exceeds-the-database
  step: "08.7"
  kind: slip
  why: The database has no connection for the extra threads.
  edits:
    - class: SearchPool
      find: "(12, 12,"
      replace: "(12, 20,"

- name: searches-discarded-in-silence
  step: "08.7"
  kind: slip
  why: A search that is dropped without an exception counts as accepted, and is never answered.
  edits:
    - class: SearchPool
      find: "<>(12), threads"
      replace: "<>(12), threads, new ThreadPoolExecutor.DiscardPolicy()"

- name: searches-run-by-the-caller
  step: "08.7"
  kind: slip
  why: The caller would hold a thirteenth connection, and every search behind it would wait.
  edits:
    - class: SearchPool
      find: "<>(12), threads"
      replace: "<>(12), threads, new ThreadPoolExecutor.CallerRunsPolicy()"

- name: search-pool-of-ten
  step: "08.7"
  kind: right
  why: Ten threads and ten places hold a burst, and answer it in two rounds.
  edits:
    - class: SearchPool
      find: "(12, 12, 60, SECONDS, new ArrayBlockingQueue<>(12)"
      replace: "(10, 10, 60, SECONDS, new ArrayBlockingQueue<>(10)"

- name: seat-test-has-no-race
  step: "08.8"
  kind: slip
  starter: true
  why: The second guest starts when the first has finished, so no bug has a chance to show.
  edits:
    - &no-second-test
      class: SeatPlanRaceTest
      find: |
        @RaceTest
        void twoGuestsWantDifferentSeats(Race race) {
            SeatPlan plan = newPlan(2);
            race.thread("first", () -> race.promise("A free seat can be booked", plan.book(0)));
            race.thread("second", () -> race.promise("A free seat can be booked", plan.book(1)));
            race.awaitAll();
            race.promise("Booking both seats leaves none free", plan.freeSeats() == 0);
        }
      replace: ""
    - &no-third-test
      class: SeatPlanRaceTest
      find: |
        @RaceTest
        void oneBookingIsCancelledTwice(Race race) {
            SeatPlan plan = newPlan(1);
            plan.book(0);
            boolean[] cancelled = new boolean[2];
            race.thread("first", () -> cancelled[0] = plan.cancel(0));
            race.thread("second", () -> cancelled[1] = plan.cancel(0));
            race.awaitAll();
            race.promise("Exactly one cancellation succeeds", cancelled[0] != cancelled[1]);
        }
      replace: ""
    - class: SeatPlanRaceTest
      members: |
        @RaceTest
        void twoGuestsWantOneSeat(Race race) {
            SeatPlan plan = newPlan(1);
            race.promise("The first guest gets the seat", plan.book(0));
            race.promise("The second guest does not", !plan.book(0));
        }

- name: seat-test-expects-a-winner
  step: "08.8"
  kind: slip
  why: Either guest may win, so this test fails right code.
  edits:
    - class: SeatPlanRaceTest
      find: "booked[0] != booked[1]"
      replace: "booked[0] && !booked[1]"

- name: seat-test-does-not-wait
  step: "08.8"
  kind: slip
  why: The promise is checked before the threads have run.
  edits:
    - class: SeatPlanRaceTest
      find: "booked[1] = plan.book(0)); race.awaitAll();"
      replace: "booked[1] = plan.book(0));"

- name: seat-test-never-cancels
  step: "08.8"
  kind: slip
  why: No test races cancel, so a bug in that method goes unnoticed.
  edits:
    - *no-third-test

- name: seat-test-races-for-one-seat-only
  step: "08.8"
  kind: slip
  why: No test books different seats at once, although those threads still share the plan's state.
  edits:
    - *no-second-test

- name: seat-test-ignores-the-count
  step: "08.8"
  kind: slip
  why: No test checks freeSeats, so a lost update of that count breaks no promise.
  edits:
    - class: SeatPlanRaceTest
      find: "plan.freeSeats() == 0"
      replace: "true"

- name: seat-test-counts-with-an-atomic
  step: "08.8"
  kind: right
  why: Any way of keeping the results will do.
  edits:
    - class: SeatPlanRaceTest
      imports: [java.util.concurrent.atomic.AtomicInteger]
      members: |
        @RaceTest
        void twoGuestsWantOneSeat(Race race) {
            SeatPlan plan = newPlan(3);
            AtomicInteger sold = new AtomicInteger();
            for (String guest : new String[] {"first", "second"}) {
                race.thread(guest, () -> sold.addAndGet(plan.book(2) ? 1 : 0));
            }
            race.awaitAll();
            race.promise("The seat is sold once", sold.get() == 1);
        }
