package dev.poolcraft.incidents;

import static org.assertj.core.api.Assertions.fail;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import dev.poolcraft.testkit.TimeLimit;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary.Failure;

/** Runs the tests in {@link SeatPlanRaceTest} on right and on faulty seat plans. */
@TimeLimit(seconds = 60)
@TestMethodOrder(MethodOrderer.MethodName.class)
class Step08_08_YourRaceTest {
    /** A property, because the race explorer runs a copy of these classes, with static fields of its own. */
    private static final String PLAN_PROPERTY = "poolcraft.seatPlan";

    @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
    enum Plan {
        LOCKED(SeatPlans.Locked::new, ""),
        LOCK_FREE(SeatPlans.LockFree::new, ""),
        CHECKS_THEN_BOOKS(SeatPlans.ChecksThenBooks::new, "Two guests were sold the same seat."),
        LOSES_COUNT(SeatPlans.LosesCount::new, "The cinema was full, but the web site still showed a free seat."),
        GIVES_UP(
                SeatPlans.GivesUpWhenOvertaken::new,
                "A guest was told that a seat was taken, but nobody else wanted it."),
        CHECKS_THEN_CANCELS(SeatPlans.ChecksThenCancels::new, "A guest clicked 'cancel' twice, and got two refunds.");

        private final IntFunction<SeatPlan> constructor;
        private final String complaint;

        Plan(IntFunction<SeatPlan> constructor, String complaint) {
            this.constructor = constructor;
            this.complaint = complaint;
        }
    }

    static class OnChosenPlan extends SeatPlanRaceTest {
        @Override
        protected SeatPlan newPlan(int seats) {
            return Plan.valueOf(System.getProperty(PLAN_PROPERTY)).constructor.apply(seats);
        }
    }

    @Test
    void yourTestsAcceptRightCode() {
        firstFailureOn(Plan.LOCKED).or(() -> firstFailureOn(Plan.LOCK_FREE)).ifPresent(failure -> {
            throw new AssertionError(
                    "Your test " + failure.getTestIdentifier().getDisplayName()
                            + " fails on a seat plan that is right, so it promises more than SeatPlan does.\n\n"
                            + failure.getException().getMessage(),
                    failure.getException());
        });
    }

    @Test
    void yourTestsFailEveryPlantedBug() {
        Set<Plan> planted = EnumSet.complementOf(EnumSet.of(Plan.LOCKED, Plan.LOCK_FREE));
        List<String> complaints = planted.stream()
                .filter(plan -> firstFailureOn(plan).isEmpty())
                .map(plan -> plan.complaint)
                .toList();
        if (!complaints.isEmpty()) {
            fail("Your tests catch " + (planted.size() - complaints.size()) + " of the " + planted.size()
                    + " planted bugs. Users of the others complain:\n  " + String.join("\n  ", complaints));
        }
    }

    private static Optional<Failure> firstFailureOn(Plan plan) {
        System.setProperty(PLAN_PROPERTY, plan.name());
        SummaryGeneratingListener results = new SummaryGeneratingListener();
        // Failures are expected here, so the listeners of the surrounding build must not hear of them.
        LauncherConfig quiet = LauncherConfig.builder()
                .enableTestExecutionListenerAutoRegistration(false)
                .build();
        LauncherFactory.create(quiet)
                .execute(request().selectors(selectClass(OnChosenPlan.class)).build(), results);
        List<Failure> failures = results.getSummary().getFailures();
        for (Failure failure : failures) {
            if (!(failure.getTestIdentifier().getSource().orElse(null) instanceof MethodSource)) {
                throw new AssertionError(
                        "Your tests could not start: " + failure.getException(), failure.getException());
            }
        }
        return failures.stream().findFirst();
    }
}
