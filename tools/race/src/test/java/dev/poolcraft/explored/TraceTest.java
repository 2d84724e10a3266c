package dev.poolcraft.explored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.MoreExecutors;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceFailure;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.race.Replayer;
import dev.poolcraft.race.report.RaceReport;
import dev.poolcraft.race.report.Story;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.ThreadStatus;
import dev.poolcraft.race.trace.TraceEvent;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A run as data, and steering it by the choices in that data. */
@Timeout(60)
class TraceTest {

    private final Replayer replayer = new Replayer(Scenarios.class);

    @Test
    void anEventHasItsThreadItsLineAndTheValuesAroundIt() {
        RaceTrace trace = failing("twoGuests");
        TraceEvent write = trace.events().stream()
                .filter(event -> !event.changes().isEmpty() && event.kind() == TraceEvent.Kind.WRITE)
                .findFirst()
                .orElseThrow();
        Frame line = trace.placeOf(write).ownLine().orElseThrow();
        TraceEvent.Change change = write.changes().get(0);

        assertThat(trace.threads().get(write.thread())).isEqualTo("second");
        assertThat(line.method()).isEqualTo("enterIfFree");
        assertThat(trace.text(line).strip()).isEqualTo("taken = true;");
        assertThat(trace.variables().get(change.variable()).name()).isEqualTo("taken");
        assertThat(List.of(change.before(), change.after())).containsExactly("false", "true");
    }

    @Test
    void theSecondCallOfATaskAndWhatThePromiseSawAreReported() {
        assertThat(RaceReport.of(failing("twoGuests")))
                .containsPattern("guest.run\\(\\); +// calls the test's lambda \\(call 2\\)")
                .endsWith("Seen: guests = 2\nBroken promise: One guest gets the room");
    }

    @Test
    void whatAHelperAnsweredStandsBesideTheLineThatAsked() {
        assertThat(RaceReport.of(failing("politeGuests")))
                .containsPattern("if \\(isFree\\(\\)\\) \\{ +// isFree\\(\\) -> true");
    }

    @Test
    void anInvariantSaysWhatItSaw() {
        assertThat(failing("watchedGuests").ending().seen()).isEqualTo("guests = 2");
    }

    @Test
    void aDeadlockShowsWhoHoldsAndAwaitsEachLock() {
        RaceTrace trace = failing("crossedLocks");
        Map<String, String> last = trace.events().stream()
                .flatMap(event -> event.statuses().stream())
                .filter(status -> status.awaits() >= 0)
                .collect(Collectors.toMap(
                        status -> trace.threads().get(status.thread()), status -> locks(trace, status), (a, b) -> b));

        assertThat(trace.ending().kind()).isEqualTo(Ending.Kind.DEADLOCK);
        assertThat(last)
                .isEqualTo(Map.of(
                        "in", "holds door, awaits monitor of bell", "out", "holds monitor of bell, awaits door"));
    }

    private static String locks(RaceTrace trace, ThreadStatus status) {
        return "holds " + trace.variables().get(status.holds().get(0)).name() + ", awaits "
                + trace.variables().get(status.awaits()).name();
    }

    @Test
    void anExceptionThatTheCodeSwallowedBeforeAHangIsShown() {
        assertThat(RaceReport.of(failing("ringsWithoutTheLock")))
                .contains("catches IllegalMonitorStateException", "STILL WAITS in rung.await");
    }

    @Test
    void anInterruptFlagIsSharedState() throws Throwable {
        RaceTrace trace = replayer.play("interruptsThePorter", Replayer.DEFAULT_SCHEDULE);

        assertThat(trace.variables()).extracting(RaceTrace.Variable::name).contains("porter's interrupt flag");
    }

    @Test
    void onlyTheFailingSchedulePrints() {
        PrintStream former = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            assertThat(RaceReport.of(failing("announcedGuests"))).contains("prints welcome");
        } finally {
            System.setOut(former);
        }
        assertThat(printed.toString(UTF_8).lines()).containsExactly("welcome", "welcome");
    }

    @Test
    void everyChoiceKeepsThePastAndLeadsToTheThreadThatItNames() throws Throwable {
        Set<Ending.Kind> endings = new HashSet<>();
        Deque<String> schedules = new ArrayDeque<>(List.of(Replayer.DEFAULT_SCHEDULE));
        Set<String> met = new HashSet<>();
        for (int played = 0; played < 12; played++) {
            RaceTrace trace = replayer.play("twoGuests", schedules.remove());
            for (int at = 0; at < trace.events().size(); at++) {
                for (TraceEvent.Choice choice : trace.events().get(at).choices()) {
                    RaceTrace other = replayer.play("twoGuests", choice.schedule());

                    assertThat(deeds(other, at)).isEqualTo(deeds(trace, at));
                    assertThat(other.events().get(at).thread()).isEqualTo(choice.thread());
                    endings.add(other.ending().kind());
                    if (met.add(choice.schedule())) {
                        schedules.add(choice.schedule());
                    }
                }
            }
        }
        assertThat(endings).containsExactlyInAnyOrder(Ending.Kind.PASSED, Ending.Kind.BROKEN_PROMISE);
    }

    private static List<String> deeds(RaceTrace trace, int count) {
        return trace.events().stream()
                .limit(count)
                .map(event ->
                        event.thread() + event.words() + trace.placeOf(event).stack())
                .toList();
    }

    @Test
    void aTimeOutCanBeFired() throws Throwable {
        TraceEvent.Choice timeOut = replayer.play("ringsInTime", Replayer.DEFAULT_SCHEDULE).events().stream()
                .flatMap(event -> event.choices().stream())
                .filter(choice -> choice.action().equals("time out"))
                .findFirst()
                .orElseThrow();

        assertThat(replayer.play("ringsInTime", timeOut.schedule()).events())
                .anyMatch(event -> event.action() == Action.TIME_OUT);
    }

    @Test
    void aTestOrScheduleThatDoesNotExistIsRefused() {
        assertThat(replayer.tests()).contains("twoGuests");
        assertThatThrownBy(() -> replayer.play("absent", "0")).hasMessageContaining("no race test called absent");
        assertThatThrownBy(() -> replayer.play("ringsInTime", "900r1")).hasMessageContaining("does not fit");
    }

    @Test
    void sourceCanBeWithheld() {
        RaceTrace trace = failing("twoGuests").quotingOnly(frame -> frame.role() == Frame.Role.TEST);

        assertThat(trace.excerpts().toString()).contains("race.thread").doesNotContain("taken");
        assertThat(RaceReport.of(trace)).contains("(Hotel.java:");
    }

    @Test
    void theReadersLinesGoBeforeThoseOfALibraryWithNoSource() {
        RaceTrace trace = failing("guestsOfALibrary");

        assertThat(trace.places())
                .anyMatch(place -> place.stack().toString().contains("AbstractFuture"))
                .filteredOn(Place::inFocus)
                .allMatch(place -> place.ownLine().orElseThrow().hasSource());
        assertThat(RaceReport.of(trace)).containsPattern("(?s)guest.run.*guest.run");
    }

    @Test
    void whatAPutReturnsIsNotTakenForWhatItPut() throws Throwable {
        assertThat(replayer.play("rebooks", Replayer.DEFAULT_SCHEDULE).events())
                .extracting(TraceEvent::words)
                .contains("rooms.put -> null", "rooms.put overwrites 7");
    }

    @Test
    void theWordsOfAMarkedStepAreNotTakenForWhatTheThreadDid() {
        assertThat(Story.of(failing("marksSteps"))).isEqualTo("Here no thread needs to be preempted.");
    }

    private static RaceTrace failing(String scenario) {
        return ((RaceFailure) Launch.failure(Scenarios.class, scenario, Map.of())).trace();
    }

    static class Scenarios {
        private final Hotel hotel = new Hotel();
        private int guests;

        @RaceTest
        void twoGuests(Race race) {
            Runnable guest = () -> guests++;
            admitTwo(race, () -> hotel.enterIfFree(guest));
        }

        private void admitTwo(Race race, Race.Action arrival) {
            race.thread("first", arrival);
            race.thread("second", arrival);
            race.awaitAll();
            String promise = "One guest gets the room";
            race.promise(promise, guests == 1);
        }

        @RaceTest
        void guestsOfALibrary(Race race) throws Exception {
            ExecutorService staff = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(2));
            Future<?> first = staff.submit(() -> hotel.enterIfFree(() -> guests++));
            staff.submit(() -> hotel.enterIfFree(() -> guests++)).get();
            first.get();
            race.promise("One guest gets the room", guests == 1);
            staff.shutdown();
        }

        @RaceTest
        @SuppressWarnings({"ModifiedButNotUsed", "UnnecessaryAsync"}) // The trace of the two calls is what is read.
        void rebooks(Race race) {
            Map<String, Integer> rooms = new ConcurrentHashMap<>();
            rooms.put("ada", 7);
            rooms.put("ada", 8);
        }

        @RaceTest
        void marksSteps(Race race) {
            race.step("feeds a stray cat");
            race.step("dies of boredom");
            race.promise("Never kept", false);
        }

        @RaceTest
        void politeGuests(Race race) {
            admitTwo(race, () -> hotel.enterOnceAsked(() -> guests++));
        }

        @RaceTest
        void watchedGuests(Race race) {
            race.invariant("The room holds one guest", () -> guests <= 1);
            twoGuests(race);
        }

        @RaceTest
        void announcedGuests(Race race) {
            Runnable guest = () -> {
                guests++;
                System.out.println("welcome");
            };
            admitTwo(race, () -> hotel.enterIfFree(guest));
        }

        @RaceTest
        void crossedLocks(Race race) {
            race.thread("in", hotel::goIn);
            race.thread("out", hotel::goOut);
            race.awaitAll();
        }

        @RaceTest
        void ringsWithoutTheLock(Race race) {
            race.thread("porter", hotel::awaitRing);
            race.thread("guest", hotel::ringCarelessly);
            race.awaitAll();
        }

        @RaceTest
        void interruptsThePorter(Race race) {
            race.thread("porter", hotel::goIn).interrupt();
        }

        @RaceTest
        void ringsInTime(Race race) {
            race.letTimeoutsFireAnytime();
            race.thread("porter", () -> hotel.awaitRing(1, TimeUnit.SECONDS));
            race.thread("guest", hotel::goIn);
            race.awaitAll();
        }
    }
}
