package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.FaultOption;
import dev.poolcraft.race.InjectedFault;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each allocation of the code under test fails in its turn, and none of the scenario's. */
class FaultsTest {

    private static final String KIND = FaultsTest.class.getName();

    /** A number stands for one of the allocator's collections. */
    static Stream<String> kinds() {
        return Stream.concat(
                Stream.of("object", "array", "lambda", "text", "box", "clone", "copy", "thread", "wait", "callback"),
                IntStream.range(0, new Allocator().collections.size()).mapToObj(Integer::toString));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void eachKindOfAllocationFails(String kind) {
        System.setProperty(KIND, kind);
        try {
            assertThat(Launch.report(Scenarios.class, "allocates")).endsWith("Nothing fails");
        } finally {
            System.clearProperty(KIND);
        }
    }

    @Test
    void aSetThatFailsAsItGrowsHasKeptTheElement() {
        assertThat(Launch.report(Scenarios.class, "countsAfterAdding"))
                .containsPattern("injected at FaultsTest.java:\\d+, in HashMap.resize")
                .endsWith("The count is the size");
    }

    @Test
    void faultsMustBeAskedFor() {
        assertThat(Launch.failure(Scenarios.class, "forgetsToAsk", Map.of())).hasMessageContaining("faults = true");
    }

    @RaceTest(faults = true)
    void whatDoesNotAllocateOrIsTheScenariosNeverFails(Race race) {
        Allocator allocator = new Allocator();
        race.startFaults(FaultOption.SPARE_LOCKS);
        List<Integer> own = new ArrayList<>(new HashSet<>(List.of(1_000, 2_000)));
        own.subList(0, 1).clear();
        race.thread("opener", allocator.gate::release);
        allocator.allocate("wait", () -> {});
        allocator.allocate("nothing", () -> {});
        race.stopFaults();
        allocator.allocate("object", () -> {});
        assertThat(race.faultInjected()).isFalse();
    }

    @RaceTest(faults = true)
    void oneAllocationFailsUnlessTheHeapStaysFull(Race race) {
        boolean staysFull = race.choose(2) == 1;
        Allocator allocator = new Allocator();
        race.startFaults(staysFull ? new FaultOption[] {FaultOption.HEAP_STAYS_FULL} : new FaultOption[0]);
        String results = "";
        for (int i = 0; i < 3; i++) {
            results += fails(allocator) ? "F" : "-";
        }
        race.stopFaults();
        assertThat(results).matches(staysFull ? "-*F*" : "-*F?-*");
        assertThat(race.faultInjected()).isEqualTo(results.contains("F"));
        assertThat(fails(allocator)).isFalse();
    }

    private static boolean fails(Allocator allocator) {
        try {
            allocator.allocate("object", () -> {});
            return false;
        } catch (InjectedFault expected) {
            return true;
        }
    }

    @SuppressWarnings("JdkObsolete") // Every collection is tried.
    static final class Allocator {
        final Semaphore gate = new Semaphore(0);
        final Set<Integer> set = new HashSet<>();
        private final int[] numbers = {1_000};
        private final Thread thread = new Thread(() -> {});
        private final List<Collection<Integer>> collections = List.of(
                new ArrayList<>(),
                new LinkedList<>(),
                new ArrayDeque<>(),
                new PriorityQueue<>(),
                new HashSet<>(),
                new LinkedHashSet<>(),
                new TreeSet<>(),
                new ConcurrentLinkedQueue<>(),
                new ConcurrentLinkedDeque<>(),
                new CopyOnWriteArrayList<>(),
                new LinkedBlockingQueue<>(),
                new PriorityBlockingQueue<>(),
                ConcurrentHashMap.newKeySet());
        int count;
        Object made;

        void allocate(String kind, Runnable callback) {
            switch (kind) {
                case "nothing" -> made = numbers.length > 0 ? (Runnable) () -> {} : (Object) numbers.length;
                case "object" -> made = new Object();
                case "array" -> made = new long[1];
                case "lambda" -> made = (Supplier<String>) () -> kind;
                case "text" -> made = kind + count;
                case "box" -> made = numbers[0];
                case "clone" -> made = numbers.clone();
                case "copy" -> made = Arrays.copyOf(numbers, 2);
                case "thread" -> thread.start();
                case "wait" -> gate.acquireUninterruptibly();
                case "callback" -> callback.run();
                default -> fill(collections.get(Integer.parseInt(kind)));
            }
        }

        void fill(Collection<Integer> collection) {
            for (int i = 0; i < 20; i++) {
                collection.add(i);
                count++;
            }
        }
    }

    static class Scenarios {
        private final Allocator allocator = new Allocator();

        @RaceTest(faults = true)
        void allocates(Race race) {
            race.startFaults();
            race.thread("allocator", () -> allocator.allocate(System.getProperty(KIND), race::faultPoint));
            race.awaitQuiet();
            race.promise("Nothing fails", !race.faultInjected());
        }

        @RaceTest(faults = true)
        void countsAfterAdding(Race race) {
            race.startFaults();
            race.await(race.thread("adder", () -> allocator.fill(allocator.set)));
            race.promise("The count is the size", allocator.count == allocator.set.size());
        }

        @RaceTest
        void forgetsToAsk(Race race) {
            race.startFaults();
        }
    }
}
