package dev.poolcraft.interop;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TtlRunnable;
import com.google.common.collect.MoreCollectors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Runs {@link AgentProbe} under each real agent. Nothing is exported, and no cloud's metadata is asked for.
 *
 * <p>The build does not fetch OpenTelemetry's agent, because its jar holds Kotlin. Its tests run only if the property
 * {@code otelAgent} gives the absolute path of a copy.
 */
@Timeout(300)
class AgentsTest {
    private static final String NONE = "[]";
    private static final String PERIODIC = "[fixed rate, fixed delay]";

    private static final List<String> OPENTELEMETRY = List.of(
            "-javaagent:" + System.getProperty("otelAgent"),
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.java.enabled.resource.providers=none");

    /** Returns, for each pool, the ways in that lost the context. */
    private static Map<String, String> lost(String context, List<String> agent, String... settings) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(agent);
        command.addAll(List.of(settings));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(AgentProbe.class.getName(), context));
        return Pattern.compile("(?m)^([\\w' ]+): (\\[.*])$")
                .matcher(Programs.outputOf(command))
                .results()
                .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2)));
    }

    private static void assertTheJdkTypedPoolsMatchTheJdks(Map<String, String> lost, String byTheJdksScheduler) {
        assertThat(lost)
                .containsEntry("JDK's pool", NONE)
                .containsEntry("PoolcraftExecutor", NONE)
                .containsEntry("built PoolcraftExecutor", NONE)
                .containsEntry("JDK's scheduler", byTheJdksScheduler)
                .containsEntry("PoolcraftScheduler", byTheJdksScheduler)
                .containsEntry("broken promises", NONE);
    }

    @Test
    @EnabledIfSystemProperty(named = "otelAgent", matches = ".+")
    void openTelemetryNeedsNoSettingForTheJdkTypedPools() throws Exception {
        Map<String, String> lost = lost("trace", OPENTELEMETRY);
        assertTheJdkTypedPoolsMatchTheJdks(lost, PERIODIC);
        assertThat(lost.get("ThreadPool")).contains("execute", "submit");
    }

    @Test
    @EnabledIfSystemProperty(named = "otelAgent", matches = ".+")
    void theManualsSettingCarriesATraceThroughTheNativePools() throws Exception {
        String setting = Files.readAllLines(Path.of("../../docs/frameworks.md")).stream()
                .filter(line -> line.startsWith("otel."))
                .collect(MoreCollectors.onlyElement());
        Map<String, String> lost = lost("trace", OPENTELEMETRY, "-D" + setting);
        assertTheJdkTypedPoolsMatchTheJdks(lost, PERIODIC);
        assertThat(lost).containsEntry("ThreadPool", NONE).containsEntry("ScheduledThreadPool", PERIODIC);
    }

    @Test
    void transmittableThreadLocalNeedsNoSettingForTheJdkTypedPoolsAndADecoratorForTheOthers() throws Exception {
        Path jar = Path.of(TtlRunnable.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Map<String, String> lost = lost("tenant", List.of("-javaagent:" + jar));
        assertTheJdkTypedPoolsMatchTheJdks(lost, NONE);
        assertThat(lost.get("ThreadPool")).contains("execute", "submit");
        assertThat(lost)
                .containsEntry("decorated ThreadPool", NONE)
                .containsEntry("decorated ScheduledThreadPool", NONE);
    }
}
