package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAccumulator;

/** Fields are told apart by the class that declares them, and static atomics are put back for each schedule. */
class FieldsTest {

    @RaceTest
    void staticFieldsOfClassesWithTheSameSimpleNameDoNotRace(Race race) {
        race.thread("left", Left.Holder::increment);
        race.thread("right", Right.Holder::increment);
    }

    @RaceTest
    void aFieldDoesNotRaceWithTheOneThatItHides(Race race) {
        Right both = new Right();
        race.thread("left", both::incrementLeft);
        race.thread("right", both::incrementRight);
    }

    @RaceTest
    void everyKindOfStaticAtomicIsPutBack(Race race) {
        race.choose(3);
        Atomics.SUM.add(1);
        Atomics.LONG_SUM.accumulate(1);
        Atomics.DOUBLE_SUM.accumulate(1);
        assertThat(List.<Number>of(Atomics.SUM, Atomics.LONG_SUM, Atomics.DOUBLE_SUM))
                .extracting(Number::intValue)
                .containsOnly(1);
        assertThat(Atomics.INTS.incrementAndGet(1)).isOne();
        assertThat(Atomics.LONGS.incrementAndGet(1)).isOne();
        assertThat(Atomics.TEXTS.getAndSet(0, "changed")).isEqualTo("start");
        assertThat(Atomics.STAMPED.compareAndSet("start", "changed", 0, 1)).isTrue();
        assertThat(Atomics.MARKED.compareAndSet("start", "changed", false, true))
                .isTrue();
    }

    static class Left {
        private int count;

        int incrementLeft() {
            return ++count;
        }

        static class Holder {
            private static int count;

            static int increment() {
                return ++count;
            }
        }
    }

    static class Right extends Left {
        private int count;

        int incrementRight() {
            return ++count;
        }

        static class Holder {
            private static int count;

            static int increment() {
                return ++count;
            }
        }
    }

    static class Atomics {
        static final AtomicIntegerArray INTS = new AtomicIntegerArray(2);
        static final AtomicLongArray LONGS = new AtomicLongArray(2);
        static final AtomicReferenceArray<String> TEXTS = new AtomicReferenceArray<>(new String[] {"start"});
        static final AtomicStampedReference<String> STAMPED = new AtomicStampedReference<>("start", 0);
        static final AtomicMarkableReference<String> MARKED = new AtomicMarkableReference<>("start", false);
        static final DoubleAdder SUM = new DoubleAdder();
        static final LongAccumulator LONG_SUM = new LongAccumulator(Long::sum, 0);
        static final DoubleAccumulator DOUBLE_SUM = new DoubleAccumulator(Double::sum, 0);
    }
}
