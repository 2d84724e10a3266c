package dev.poolcraft.race;

import dev.poolcraft.race.rewrite.RewritingLoader;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Explores race tests on rewritten copies of their classes, which it keeps for the tests that follow. */
final class Explorer {

    private final Map<RewritingLoader.Options, RewritingLoader> loaders = new ConcurrentHashMap<>();

    /**
     * Returns the trace of the schedule that was replayed, or nothing if a search has passed.
     *
     * @throws RaceFailure if a schedule fails
     */
    Optional<RaceTrace> explore(Class<?> testClass, String method, RaceSettings settings) throws Throwable {
        try {
            return explore(testClass, method, settings, settings.parallelism());
        } catch (RunExecutor.Interference inDoubt) {
            return explore(testClass, method, settings, 1);
        }
    }

    private Optional<RaceTrace> explore(Class<?> testClass, String method, RaceSettings settings, int parallelism)
            throws Throwable {
        RewritingLoader.Options options = new RewritingLoader.Options(
                testClass.getClassLoader(), testClass.desiredAssertionStatus(), settings.faults(), settings.excluded());
        RewritingLoader loader = loaders.computeIfAbsent(options, RewritingLoader::new);
        // A loader's classes have one table of sites, so its tests take turns even if JUnit runs them in parallel.
        synchronized (loader.program()) {
            RaceMethod scenario = RaceMethod.in(loader, testClass, method);
            try {
                return new Exploration(scenario, loader.program(), settings, parallelism).run();
            } catch (AssertionError verdict) {
                throw verdict;
            } catch (RuntimeException | Error noVerdict) {
                // It may have cut a class initialiser short, and that class would then be missing in the next test.
                loaders.remove(options);
                throw noVerdict;
            }
        }
    }
}
