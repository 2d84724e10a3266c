package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Scenarios(layer = LoopLayer.class, step = "03.5")
class Step03_05_InterruptFlagTest extends GeneratedScenarios {
    private static WorkerLoop loopOn(Ctl ctl) {
        return new WorkerLoop(ctl, () -> null, new TaskHooks() {}, (worker, abruptly) -> {});
    }

    @ParameterizedTest
    @EnumSource
    void aTaskStartsInterruptedFromStopOnAndCleanBefore(RunState state) {
        WorkerLoop loop = loopOn(new Ctl(state, 1));
        boolean stopped = state.isAtLeast(RunState.STOP);

        Thread.currentThread().interrupt();
        loop.settleInterruptFlag();
        assertThat(Thread.interrupted())
                .as("under %s: a left-over interrupt is not for the next task, unless it tells that to stop", state)
                .isEqualTo(stopped);

        loop.settleInterruptFlag();
        assertThat(Thread.interrupted())
                .as("under %s: a clear flag is set from STOP on, as shutdownNow passes over unstarted workers", state)
                .isEqualTo(stopped);
    }

    @RaceTest
    void theInterruptOfShutdownNowIsNeverWipedOut(Race race) {
        Ctl ctl = new Ctl();
        WorkerLoop loop = loopOn(ctl);
        Thread worker = Thread.currentThread();
        race.endSetUp();
        race.thread("stopper", () -> {
            ctl.advanceTo(RunState.STOP);
            worker.interrupt();
        });
        loop.settleInterruptFlag();
        race.awaitAll();
        race.promise("Once shutdownNow has returned, the worker's task is interrupted", Thread.interrupted());
    }
}
