package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = WorkerSetLayer.class, step = "03.3")
class Step03_03_WorkerSetTest extends GeneratedScenarios {
    private final WorkerSet workers = new WorkerSet();

    private Worker addOneThatRan(int tasks) {
        Worker worker = Workers.idle();
        for (int i = 0; i < tasks; i++) {
            worker.countCompletedTask();
        }
        workers.add(worker);
        return worker;
    }

    @Test
    void workersJoinAndLeave() {
        Worker leaves = addOneThatRan(0);
        Worker stays = addOneThatRan(0);
        assertThat(workers.mainLock().isLocked())
                .as("add frees the main lock, or no other thread could")
                .isFalse();
        workers.remove(leaves);
        assertThat(workers.snapshot())
                .as("the set holds those added and not removed")
                .containsExactly(stays);
        assertThat(workers.mainLock().isLocked())
                .as("remove frees the main lock")
                .isFalse();
    }

    @Test
    void theLargestSizeIsARecordThatNeverFalls() {
        List.of(addOneThatRan(0), addOneThatRan(0), addOneThatRan(0)).forEach(workers::remove);
        addOneThatRan(0);
        assertThat(workers.largestSize())
                .as("three workers were there at once; users size their pools by this record")
                .isEqualTo(3);
    }

    @Test
    void aWorkersTasksStayCountedOnceAfterItLeaves() {
        Worker leaves = addOneThatRan(2);
        addOneThatRan(3);
        workers.remove(leaves);
        assertThat(workers.completedTasks())
                .as("2 tasks of a past worker and 3 of a present one")
                .isEqualTo(5);
        workers.remove(leaves);
        assertThat(workers.completedTasks())
                .as("removing a worker that is not in the set changes nothing")
                .isEqualTo(5);
        assertThat(workers.mainLock().isLocked())
                .as("the main lock is freed on that path too")
                .isFalse();
    }

    @Test
    void onlyBusyWorkersAreActive() {
        List.of(Workers.busy(), Workers.idle(), Workers.busy(), Workers.unstarted(), Workers.busy())
                .forEach(workers::add);
        assertThat(workers.activeCount())
                .as("three are busy; idle and unstarted workers run no task")
                .isEqualTo(3);
    }

    @RaceTest
    void twoWorkersJoinAtOnce(Race race) {
        Worker one = Workers.unstarted();
        Worker other = Workers.unstarted();
        race.endSetUp();
        race.thread("first", () -> workers.add(one));
        race.thread("second", () -> workers.add(other));
        race.awaitAll();
        race.promise("After two workers have joined, the largest size is 2", workers.largestSize() == 2);
    }

    @RaceTest
    void theTotalIsRightWhileAWorkerLeaves(Race race) {
        Worker worker = addOneThatRan(2);
        race.endSetUp();
        race.thread("leaver", () -> workers.remove(worker));
        race.thread(
                "monitor",
                () -> race.promise(
                        "A reader counts a leaving worker's tasks exactly once", workers.completedTasks() == 2));
        race.awaitAll();
    }

    @RaceTest
    void twoWorkersLeaveAtOnce(Race race) {
        Worker one = addOneThatRan(1);
        Worker other = addOneThatRan(2);
        race.endSetUp();
        race.thread("first", () -> workers.remove(one));
        race.thread("second", () -> workers.remove(other));
        race.awaitAll();
        race.promise("The tasks of both workers stay counted", workers.completedTasks() == 3);
    }
}
