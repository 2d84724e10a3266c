package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.TimeLimit;
import java.util.List;
import org.junit.jupiter.api.Test;

class Kata01DemoTest extends ConcurrencyFixture {
    @Test
    @TimeLimit(seconds = 120)
    void reuseNeedsFewThreadsAndFindsTheSamePrimes() throws Throwable {
        List<String> lines = printedBy(ExecutorDemo::run).lines().toList();
        assertThat(lines.get(1)).endsWith("threads used: 2000");
        assertThat(Integer.parseInt(lines.get(2).replaceAll(".*: ", "")))
                .isBetween(1, Runtime.getRuntime().availableProcessors());
        assertThat(lines.subList(4, 6)).allMatch(line -> line.endsWith("primes found: 216816"));
    }
}
