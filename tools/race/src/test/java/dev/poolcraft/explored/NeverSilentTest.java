package dev.poolcraft.explored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.SettableFuture;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.race.ScenarioCode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that is not the course's, written as teams write it: its races are shown, and right code passes. */
class NeverSilentTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nestedClass         | Every increment counts
            localClass          | Every increment counts
            libraryClass        | Every increment counts
            sharedFormat        | Data race on SimpleDateFormat.format
            sharedBuilder       | Data race on StringBuilder.append
            threadDies          | IllegalStateException
            failedAssert        | must be positive
            lazySingleton       | There is one instance
            staticRegistry      | There is one instance
            afterAFailedCompute | Every increment counts
            afterAColdFirstRun  | Every increment counts
            afterAColdVariant   | Every increment counts
            afterAnEnumMap      | Every increment counts
            deadlockAtTheEnd    | Every thread finishes what it started
            unfairNotify        | The first waiter is woken
            readsAView          | Data race on Shelf
            readsAnIterator     | Data race on Shelf
            copiesAList         | Data race on
            copiesAnArray       | Data race on Shelf.counts[]
            walksWithoutTheLock | ConcurrentModificationException
            ownException        | code 3
            twelveThreads       | Every increment counts
            aHundredThreads     | Every increment counts
            """)
    void isFound(String scenario, String words) {
        assertThat(Launch.report(Scenarios.class, scenario)).contains(words);
    }

    @Test
    void tooManyThreadsAreNamedAsALimit() {
        assertThat(Launch.report(Scenarios.class, "aThousandThreads")).contains("256 threads", "limit");
    }

    @ParameterizedTest
    @CsvSource({
        "sharesOnlyItsOwnArray, says nothing about races",
        "changesFromRunToRun, could not follow their schedule"
    })
    void aPassThatSaysLittleComesWithAWarning(String scenario, String warning) {
        PrintStream original = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            assertThat(Launch.outcome(Scenarios.class, scenario, Map.of())).isEmpty();
        } finally {
            System.setErr(original);
        }
        assertThat(printed.toString(UTF_8)).contains(warning);
    }

    @Test
    void aThreadOfAnExcludedLibraryGivesNoVerdict() {
        assertThat(Launch.failure(Scenarios.class, "foreignThread", Map.of("race.exclude", "com.google.")))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("Thread.start");
    }

    @RaceTest(schedules = 20)
    void aHundredThreadsMayAllEnd(Race race) {
        AtomicInteger count = new AtomicInteger();
        inThreads(race, 100, count::incrementAndGet);
        assertThat(count.get()).isEqualTo(100);
    }

    @RaceTest
    void anExpectedDeathIsRecorded(Race race) {
        List<Throwable> uncaught = race.expectUncaught();
        new Scenarios().threadDies(race);
        race.awaitQuiet();
        assertThat(uncaught).singleElement().isInstanceOf(IllegalStateException.class);
    }

    @RaceTest
    void aLibrarysThreadFactoryMakesModelledThreads(Race race) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(
                1, new ThreadFactoryBuilder().setNameFormat("pool-%d").build());
        assertThat(pool.submit(() -> Thread.currentThread().getName()).get()).isEqualTo("pool-0");
        pool.shutdown();
    }

    /** From Java 21 on, this executor registers with a cleaner. */
    @RaceTest(schedules = 20)
    void aSingleThreadExecutorRunsItsTaskAndEnds(Race race) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        assertThat(pool.submit(() -> 42).get()).isEqualTo(42);
        pool.shutdown();
        race.awaitQuiet();
        assertThat(pool.isTerminated()).isTrue();
    }

    @RaceTest(schedules = 100)
    void aLibrarysThreadSafeClassesPass(Race race) {
        int variant = race.choose(5);
        Multiset<String> words = ConcurrentHashMultiset.create();
        Supplier<Integer> once = Suppliers.memoize(new Counter()::increment);
        SettableFuture<String> future = SettableFuture.create();
        LoadingCache<String, Integer> cache =
                CacheBuilder.newBuilder().build(CacheLoader.from(new Counter()::increment));
        ImmutableSet<String> lazyViews = ImmutableSet.of("a", "b");
        Race.Action action = List.<Race.Action>of(
                        () -> words.add("a"),
                        () -> assertThat(once.get()).isOne(),
                        () -> assertThat(future.set("a") ? "a" : future.get()).isEqualTo("a"),
                        () -> assertThat(cache.get("a")).isOne(),
                        () -> assertThat(lazyViews.asList().size()).isEqualTo(2))
                .get(variant);
        inThreads(race, 2, action);
    }

    @RaceTest
    void staticStateIsFreshInEachScheduleEvenIfALockWasHeld(Race race) {
        race.thread("holder", Singleton::countAndKeepLock);
        race.thread("other", Singleton::countAndKeepLock);
        race.awaitQuiet();
        assertThat(Singleton.CALLS.get()).isOne();
    }

    @RaceTest
    void aClassMayFailToInitialiseIfItsUserFallsBack(Race race) {
        inThreads(race, 2, () -> assertThatThrownBy(() -> Absent.use()).isInstanceOf(NoClassDefFoundError.class));
    }

    @RaceTest
    void aMarkedHelperIsNotWatched(Race race) {
        Tally tally = new Tally();
        inThreads(race, 2, tally::add);
        assertThat(tally.count).isEqualTo(2);
    }

    private static void inThreads(Race race, int threads, Race.Action action) {
        for (int i = 0; i < threads; i++) {
            race.thread("thread-" + i, action);
        }
        race.awaitAll();
    }

    @ScenarioCode
    static final class Tally {
        int count;

        void add() {
            count++;
        }
    }

    static final class Counter {
        private int count;

        int increment() {
            return ++count;
        }

        void set(int value) {
            assert value > 0 : "must be positive";
            count = value;
        }
    }

    /** Writes under its lock, and reads in ways that the JDK does for it. */
    static final class Shelf {
        private final List<String> list = new ArrayList<>(List.of("a"));
        private final List<String> wrapped = Collections.synchronizedList(new ArrayList<>(list));
        private final Map<String, String> map = new HashMap<>();
        private final Set<String> keys = map.keySet();
        private final int[] counts = new int[2];
        private Object seen;

        synchronized void change() {
            list.add("b");
            wrapped.add("b");
            map.put("b", "b");
            counts[1]++;
        }

        synchronized Iterator<String> iterator() {
            return list.iterator();
        }

        Object read(String how) {
            seen = switch (how) {
                case "view" -> keys.size();
                case "iterator" -> iterator().hasNext();
                case "list" -> List.copyOf(list);
                case "array" -> counts.clone();
                default -> wrapped.iterator().next();
            };
            return seen;
        }
    }

    @SuppressWarnings("serial")
    static final class Coded extends RuntimeException {
        int code = 3;

        @Override
        public String getMessage() {
            return "code " + code;
        }
    }

    static final class Absent {
        private static int uses = probe();

        private static int probe() {
            throw new NoClassDefFoundError("an optional library");
        }

        static int use() {
            return uses++;
        }

        private Absent() {}
    }

    enum Side {
        LEFT,
        RIGHT
    }

    /** Takes steps the first time that it meets a class, and never again. */
    static final class Cache extends ClassValue<Integer> {
        static final Cache INSTANCE = new Cache();

        @Override
        protected Integer computeValue(Class<?> type) {
            Counter counter = new Counter();
            return IntStream.range(0, 20).map(unused -> counter.increment()).sum();
        }
    }

    static final class Lazy {
        private static volatile Object instance;

        static Object get() {
            if (instance == null) {
                instance = new Object();
            }
            return instance;
        }

        private Lazy() {}
    }

    static final class Singleton {
        static final AtomicInteger CALLS = new AtomicInteger();
        private static final Lock LOCK = new ReentrantLock();
        private static final Map<String, Object> REGISTRY = new ConcurrentHashMap<>();

        static Object get() {
            if (!REGISTRY.containsKey("key")) {
                REGISTRY.put("key", new Object());
            }
            return REGISTRY.get("key");
        }

        @SuppressWarnings("LockNotBeforeTry") // The schedule ends with the lock held.
        static void countAndKeepLock() {
            LOCK.lock();
            CALLS.incrementAndGet();
            new Semaphore(0).acquireUninterruptibly();
        }

        private Singleton() {}
    }

    static class Scenarios {
        private static final String COUNTS = "Every increment counts";
        private static int runs;

        @RaceTest
        void nestedClass(Race race) {
            Counter counter = new Counter();
            inThreads(race, 2, counter::increment);
            race.promise(COUNTS, counter.count == 2);
        }

        @RaceTest
        void localClass(Race race) {
            class Local {
                int count;

                void increment() {
                    count++;
                }
            }
            Local local = new Local();
            inThreads(race, 2, local::increment);
            race.promise(COUNTS, local.count == 2);
        }

        @RaceTest
        void libraryClass(Race race) {
            Multiset<String> words = HashMultiset.create();
            inThreads(race, 2, () -> words.add("a"));
            race.promise(COUNTS, words.count("a") == 2);
        }

        @RaceTest
        void sharedFormat(Race race) {
            DateFormat format = new SimpleDateFormat("yyyy", Locale.ROOT);
            inThreads(race, 2, () -> format.format(0L));
        }

        @RaceTest
        void sharedBuilder(Race race) {
            StringBuilder text = new StringBuilder();
            inThreads(race, 2, () -> text.append('a'));
        }

        @RaceTest
        void threadDies(Race race) {
            new Thread(() -> {
                        throw new IllegalStateException();
                    })
                    .start();
        }

        @RaceTest
        void failedAssert(Race race) {
            new Counter().set(0);
        }

        @RaceTest
        void lazySingleton(Race race) {
            getTwice(race, Lazy::get);
        }

        @RaceTest
        void staticRegistry(Race race) {
            getTwice(race, Singleton::get);
        }

        private static void getTwice(Race race, Supplier<Object> singleton) {
            Object[] seen = new Object[2];
            race.thread("first", () -> seen[0] = singleton.get());
            race.thread("second", () -> seen[1] = singleton.get());
            race.awaitAll();
            race.promise("There is one instance", seen[0] == seen[1]);
        }

        @RaceTest
        void afterAFailedCompute(Race race) {
            Counter counter = new Counter();
            Map<String, Integer> numbers = new ConcurrentHashMap<>();
            inThreads(race, 2, () -> {
                try {
                    numbers.computeIfAbsent("not a number", Integer::valueOf);
                } catch (NumberFormatException expected) {
                    counter.increment();
                }
            });
            race.promise(COUNTS, counter.count == 2);
        }

        @RaceTest(preemptions = 1)
        void afterAColdFirstRun(Race race) {
            Cache.INSTANCE.get(String.class);
            loseAnUpdate(race, 2);
        }

        @RaceTest(preemptions = 1)
        void afterAColdVariant(Race race) {
            if (race.choose(2) == 1) {
                afterAColdFirstRun(race);
            }
        }

        /** The first variant initialises the enum, and only the second makes the JDK ask for its constants. */
        @RaceTest(preemptions = 1)
        void afterAnEnumMap(Race race) {
            race.given("the side is " + Side.LEFT);
            if (race.choose(2) == 1) {
                AtomicInteger count = new AtomicInteger(new EnumMap<>(Side.class).size());
                race.thread("first", () -> count.set(count.get() + 1));
                race.rival("second", count::incrementAndGet);
                race.awaitAll();
                race.promise(COUNTS, count.get() == 2);
            }
        }

        /** Nothing waits for the two threads. */
        @RaceTest
        void deadlockAtTheEnd(Race race) {
            Lock lock = new ReentrantLock();
            Object monitor = new Object();
            race.thread("first", () -> holding(lock, () -> holding(monitor, () -> {})));
            race.thread("second", () -> holding(monitor, () -> holding(lock, () -> {})));
        }

        private static void holding(Object monitor, Race.Action action) throws Throwable {
            synchronized (monitor) {
                action.run();
            }
        }

        private static void holding(Lock lock, Race.Action action) throws Throwable {
            lock.lock();
            try {
                action.run();
            } finally {
                lock.unlock();
            }
        }

        @RaceTest
        @SuppressWarnings("WaitNotInLoop") // The waits begin during set-up, where none wakes spuriously.
        void unfairNotify(Race race) throws Throwable {
            Object monitor = new Object();
            Thread first = race.thread("first", () -> holding(monitor, monitor::wait));
            race.thread("second", () -> holding(monitor, monitor::wait));
            race.awaitQuiet();
            race.endSetUp();
            holding(monitor, monitor::notify);
            race.awaitQuiet();
            race.promise("The first waiter is woken", !first.isAlive());
        }

        @RaceTest
        void readsAView(Race race) {
            readWhileChanged(race, "view");
        }

        @RaceTest
        void readsAnIterator(Race race) {
            readWhileChanged(race, "iterator");
        }

        @RaceTest
        void copiesAList(Race race) {
            readWhileChanged(race, "list");
        }

        @RaceTest
        void copiesAnArray(Race race) {
            readWhileChanged(race, "array");
        }

        @RaceTest
        void walksWithoutTheLock(Race race) {
            readWhileChanged(race, "wrapped");
        }

        private static void readWhileChanged(Race race, String how) {
            Shelf shelf = new Shelf();
            race.thread("reader", () -> shelf.read(how));
            race.thread("writer", shelf::change);
        }

        @RaceTest
        void ownException(Race race) {
            throw new Coded();
        }

        @RaceTest
        void twelveThreads(Race race) {
            loseAnUpdate(race, 12);
        }

        @RaceTest
        void aHundredThreads(Race race) {
            loseAnUpdate(race, 100);
        }

        private static void loseAnUpdate(Race race, int threads) {
            AtomicInteger count = new AtomicInteger();
            inThreads(race, threads, () -> count.set(count.get() + 1));
            race.promise(COUNTS, count.get() == threads);
        }

        @RaceTest
        void sharesOnlyItsOwnArray(Race race) {
            int[] count = {0};
            inThreads(race, 2, () -> count[0]++);
        }

        @RaceTest
        void changesFromRunToRun(Race race) {
            race.choose(++runs <= 2 ? 2 : 1);
        }

        @RaceTest
        void aThousandThreads(Race race) {
            inThreads(race, 1_000, () -> {});
        }

        @RaceTest
        void foreignThread(Race race) {
            new ThreadFactoryBuilder().build().newThread(() -> {}).start();
        }
    }
}
