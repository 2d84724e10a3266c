package dev.poolcraft.kata.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import picocli.CommandLine;

@Timeout(30)
class LabFormTest {
    @Test
    void theControlsGiveBackEachScenariosWorkload() {
        assertThat(Scenario.all())
                .allSatisfy(scenario -> assertThat(LabFlags.parse(LabForm.flagsOf(LabForm.valuesOf(scenario))))
                        .isEqualTo(LabFlags.parse(scenario.flags())));
    }

    @Test
    void everyFlagHasAControl() {
        Set<String> flags =
                new CommandLine(new LabFlags()).getCommandSpec().optionsMap().keySet();

        assertThat(LabForm.html(Map.of()))
                .contains(flags.stream()
                        .map(flag -> "name=\"" + flag.substring(2) + "\"")
                        .toList());
    }
}
