package dev.poolcraft.executor;

import dev.poolcraft.race.ScenarioCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A future that records the calls to the methods that a subclass may override. */
@ScenarioCode
final class RecordingFuture extends TaskFuture<String> {
    final List<Throwable> failuresSet = new ArrayList<>();
    int doneCalls;

    RecordingFuture(Callable<String> task) {
        super(task);
    }

    @Override
    protected void done() {
        doneCalls++;
    }

    @Override
    protected void setException(Throwable failure) {
        failuresSet.add(failure);
        super.setException(failure);
    }
}
