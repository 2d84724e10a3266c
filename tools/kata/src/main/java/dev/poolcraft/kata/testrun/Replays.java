package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Replay;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.race.Replayer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays single schedules. It keeps the rewritten classes of the latest request, since the next move needs the same. */
final class Replays {
    private List<Object> loaded = List.of();
    private @Nullable Replayer replayer;

    Verdict play(TestRequest request, TestRequest.Steering steering) throws Throwable {
        List<Object> wanted = List.of(request.testClass(), request.build());
        Replayer player = replayer;
        if (player == null || !wanted.equals(loaded)) {
            player = new Replayer(new LayerLoader(request.build()).loadClass(request.testClass()));
        }
        // A run with no verdict may have cut a class initialiser short, so the classes are kept only after a good one.
        replayer = null;
        List<String> tests = player.tests();
        if (tests.isEmpty()) {
            return Verdict.of(Failure.of(Failure.Kind.SKIPPED, "This step has no race tests."));
        }
        String test = steering.test().isEmpty() ? tests.get(0) : steering.test();
        Replay replay = new Replay(player.play(test, steering.schedule()), tests);
        replayer = player;
        loaded = wanted;
        return new Verdict(0, null, replay);
    }
}
