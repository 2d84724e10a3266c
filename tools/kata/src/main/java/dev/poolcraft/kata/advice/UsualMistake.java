package dev.poolcraft.kata.advice;

import com.github.javaparser.ast.Node;
import dev.poolcraft.kata.advice.Diagnosis.Mistake;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Place;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The mistakes that most learners make first, each with the rule that finds it and the passages that teach it. The
 * rules read source without types, and stay silent when in doubt: advice on right code is worse than none.
 */
enum UsualMistake {
    MONITOR_CALL(
            WaitingRules::monitorCalls, inKata01("monitors-and-conditions-do-not-mix"), "005-waiting-on-a-condition"),
    CONDITION_WITHOUT_LOCK(WaitingRules::conditionCalls, inKata01("wait-in-a-loop"), "005-waiting-on-a-condition") {
        /** The source seldom shows which locks a caller holds, but the exception leaves no doubt. */
        @Override
        boolean fits(Place place, Failure failure) {
            String exception = IllegalMonitorStateException.class.getSimpleName();
            String message = StringUtils.normalizeSpace(failure.message());
            // Either the test failed with it, or the message tells of one that was thrown there and caught.
            return (message.contains(exception) && failure.places().indexOf(place) == 0)
                    || message.contains(FilenameUtils.getName(place.toString()) + " threw " + exception);
        }
    },
    WAIT_WITHOUT_LOOP(WaitingRules::waitsWithoutLoop, inKata01("wait-in-a-loop"), "005-waiting-on-a-condition"),
    WAIT_STARTS_AFRESH(
            WaitingRules::restartedWaits,
            "07-queues-policies/README.md#073-waiting-with-a-time-limit",
            "005-waiting-on-a-condition"),
    POLLING(WaitingRules::polls, inKata01("polling"), "005-waiting-on-a-condition"),
    NO_FINALLY(CleanUpRules::locksWithoutFinally, inKata01("unlock-in-a-finally"), "004-a-lock"),
    SWALLOWED_INTERRUPT(CleanUpRules::swallowedInterrupts, inKata01("interrupts"), "006-an-interrupt"),
    INTERRUPTED_FOR_EVER(CleanUpRules::loopsWithTheFlagSet, inKata01("interrupts"), "006-an-interrupt"),
    LOST_UPDATE(SharedFieldRules::lostUpdates, inKata01("race-conditions"), "001-a-lost-update"),
    FIELDS_WITHOUT_LOCK(SharedFieldRules::severalUpdates, inKata01("unlock-in-a-finally"), "004-a-lock"),
    CHECK_THEN_ACT(SharedFieldRules::checksThenActs, inKata01("check-then-act"), "003-a-compare-and-set-loop"),
    LOOK_THEN_ACT(SharedFieldRules::looksThenActs, inKata01("check-then-act"), "003-a-compare-and-set-loop"),
    MISSING_VOLATILE(SharedFieldRules::missingVolatiles, inKata01("visibility"), "002-a-stop-flag-that-is-never-seen");

    /** Where a rule found its mistake, and what to say about it. */
    record Finding(Node node, String explanation) {}

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Function<Method, Stream<Finding>> rule;

    private final String inKatas;
    private final String inWarmUp;

    UsualMistake(Function<Method, Stream<Finding>> rule, String inKatas, String warmUpHeading) {
        this.rule = rule;
        this.inKatas = inKatas;
        this.inWarmUp = "01-executor-interface/warm-up/README.md#" + warmUpHeading;
    }

    static String inKata01(String heading) {
        return "01-executor-interface/README.md#" + heading;
    }

    /** The first of each kind in the method. */
    static Stream<Mistake> in(Method method, Failure failure) {
        return Arrays.stream(values()).flatMap(kind -> kind.firstIn(method, failure).stream());
    }

    Optional<Mistake> firstIn(Method method, Failure failure) {
        String passage = passage(method.file().kata().isTrack());
        return rule.apply(method)
                .map(found -> new Mistake(method.placeOf(found.node()), found.explanation(), passage))
                .filter(mistake -> fits(mistake.place(), failure))
                .findFirst();
    }

    /** Whether the failure bears out what the rule found. Most mistakes are plain from the source alone. */
    boolean fits(Place place, Failure failure) {
        return true;
    }

    /** Whoever is in a track may never have read a kata. */
    String passage(boolean inTrack) {
        return inTrack ? inWarmUp : inKatas;
    }
}
