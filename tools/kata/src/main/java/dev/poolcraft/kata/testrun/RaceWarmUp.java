package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Run once by each idle test JVM, so that the explorer is loaded and compiled before the first real race test. */
final class RaceWarmUp {
    static final TestRequest REQUEST = new TestRequest(RaceWarmUp.class.getName(), Build.EMPTY, true, Map.of());

    private static final int VARIANTS = 100;

    /** Only the last variant fails, so that a long search comes before the report. */
    @RaceTest
    void searchAndReport(Race race) {
        boolean checks = race.choose(VARIANTS) == VARIANTS - 1;
        AtomicInteger total = new AtomicInteger();
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        for (String name : List.of("first", "second")) {
            race.thread(name, () -> {
                queue.put(1);
                int taken = queue.take();
                total.set(total.get() + taken);
            });
        }
        race.awaitAll();
        race.promise("No update is lost", !checks || total.get() == 2);
    }
}
