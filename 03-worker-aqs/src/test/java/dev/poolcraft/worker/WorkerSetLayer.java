package dev.poolcraft.worker;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.WatchedThread;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The set of workers: who joins and leaves it, who counts it, and who interrupts its members. */
@ScenarioCode
final class WorkerSetLayer extends Layer {
    private static final int TASKS_EACH = 2;

    private final WorkerSet workers = new WorkerSet();

    /** The workers of the start state, in order. Rivals pick on the first and the last. */
    private final List<Member> firstMembers = new ArrayList<>();

    private final List<Member> everyone = new ArrayList<>();

    /** For each thread that is in a round of interrupts, whom it has reached. */
    private final Map<Thread, List<Interrupt>> rounds = new HashMap<>();

    private Timeline<Moment> timeline;

    private enum Status {
        UNSTARTED,
        IDLE,
        BUSY,
        CHANGING
    }

    private record Interrupt(Member target, Status status, Set<Member> members) {}

    private record Moment(Map<Member, Status> members, int largestSize) {}

    private final class Member {
        final Worker worker = new Worker(null, self -> {}, body -> new WatchedThread(() -> onInterrupt(this)));
        Status status = Status.UNSTARTED;

        Member(Status wanted) {
            everyone.add(this);
            if (wanted != Status.UNSTARTED) {
                worker.markStarted();
            }
            if (wanted == Status.BUSY) {
                worker.lock();
            }
            status = wanted;
        }
    }

    WorkerSetLayer(Race race, String step) {
        super(race, step);
        gap("03.3", "add", this::add);
        gap("03.3", "remove", () -> remove(firstMembers.get(0))).when(() -> !firstMembers.isEmpty());
        gap("03.3", "remove last", () -> remove(firstMembers.get(firstMembers.size() - 1)))
                .when(() -> firstMembers.size() > 1);
        if (isStep("03.3")) {
            gap("03.3", "activeCount", this::activeCount);
        }
        gap("03.4", "wake all", () -> interruptAll(workers::interruptIdleWorkers, Set.of(Status.IDLE)));
        gap("03.4", "wake one", this::interruptOne);
        gap("03.4", "stop all", () -> interruptAll(workers::interruptStartedWorkers, Set.of(Status.IDLE, Status.BUSY)));
        rival("task starts", () -> startTask(firstMembers.get(0)))
                .when(() -> !firstMembers.isEmpty() && firstMembers.get(0).status == Status.IDLE)
                .once();
        rival("last starts", () -> startTask(firstMembers.get(firstMembers.size() - 1)))
                .when(() -> firstMembers.size() > 1 && firstMembers.get(firstMembers.size() - 1).status == Status.IDLE)
                .once();
        rival("task ends", () -> endTask(firstMembers.get(0)))
                .when(() -> !firstMembers.isEmpty() && firstMembers.get(0).status == Status.BUSY)
                .once();
        rival("visitors", this::twoComeAndGo);
        bystander(() -> workers.mainLock());

        startWith();
        startWith(Status.IDLE);
        startWith(Status.IDLE, Status.IDLE);
        startWith(Status.BUSY, Status.UNSTARTED, Status.IDLE);
    }

    private void startWith(Status... statuses) {
        start("The workers in the set are " + Arrays.toString(statuses), () -> {
            for (Status status : statuses) {
                Member member = new Member(status);
                IntStream.range(0, TASKS_EACH).forEach(task -> member.worker.countCompletedTask());
                workers.add(member.worker);
                firstMembers.add(member);
            }
        });
    }

    private Map<Member, Status> members() {
        List<Worker> present = workers.snapshot();
        Map<Member, Status> members = new HashMap<>();
        everyone.stream().filter(each -> present.contains(each.worker)).forEach(each -> members.put(each, each.status));
        return members;
    }

    @Override
    protected void watch() {
        timeline = new Timeline<>(race, () -> new Moment(members(), workers.largestSize()));
        timeline.everyChange(
                "The set and its record size change only under the main lock",
                (before, after) -> workers.mainLock().isLocked()
                        || (before.members().keySet().equals(after.members().keySet())
                                && before.largestSize() == after.largestSize()));
        race.invariant(
                "A leaving worker's tasks are counted exactly once, at every instant",
                () -> workers.completedTasks() == (long) TASKS_EACH * firstMembers.size());
        if (isStep("03.3")) {
            race.invariant(
                    "Counting takes no worker's lock, which would make an idle worker look busy",
                    () -> everyone.stream().noneMatch(each -> each.status == Status.IDLE && each.worker.isBusy()));
        }
    }

    private void add() {
        Member newcomer = new Member(Status.IDLE);
        workers.add(newcomer.worker);
        race.promise(
                "A worker is in the set when add returns", workers.snapshot().contains(newcomer.worker));
    }

    private void remove(Member leaving) {
        workers.remove(leaving.worker);
        race.promise(
                "A worker is out of the set when remove returns",
                !workers.snapshot().contains(leaving.worker));
    }

    /** Two workers come and go, which leaves the set as it was and its record higher. */
    private void twoComeAndGo() {
        List<Member> visitors = List.of(new Member(Status.UNSTARTED), new Member(Status.UNSTARTED));
        visitors.forEach(visitor -> workers.add(visitor.worker));
        visitors.forEach(visitor -> workers.remove(visitor.worker));
    }

    private void startTask(Member member) {
        member.status = Status.CHANGING;
        member.worker.lock();
        member.status = Status.BUSY;
    }

    /** The status stays CHANGING, because a call that is under way may rightly have seen the worker busy. */
    private void endTask(Member member) {
        member.status = Status.CHANGING;
        member.worker.unlock();
    }

    private void activeCount() {
        Timeline<Moment>.Window call = timeline.fromNow();
        Duration start = race.elapsed();
        int active = workers.activeCount();
        long surely = everyone.stream()
                .filter(each -> call.always(moment -> moment.members().get(each) == Status.BUSY))
                .count();
        long possibly = everyone.stream()
                .filter(each -> call.sometimes(moment -> moment.members().containsKey(each)))
                .filter(each -> each.status == Status.BUSY || each.status == Status.CHANGING)
                .count();
        race.promise(
                "activeCount counts the busy workers, whoever comes or goes", surely <= active && active <= possibly);
        race.promise("activeCount takes no lock", race.elapsed().equals(start));
    }

    private void onInterrupt(Member target) {
        race.promise(
                "Workers are interrupted under the main lock",
                workers.mainLock().isHeldByCurrentThread());
        Set<Member> members = timeline.latest().members().keySet();
        race.promise("A worker that has left the set is not interrupted", members.contains(target));
        race.promise("A worker that has not started is never interrupted", target.status != Status.UNSTARTED);
        rounds.get(Thread.currentThread()).add(new Interrupt(target, target.status, members));
    }

    /** Plays one round, and returns whom it interrupted. */
    private List<Interrupt> round(Runnable call, boolean sparesTasks) {
        List<Interrupt> sent = new ArrayList<>();
        rounds.put(Thread.currentThread(), sent);
        call.run();
        race.promise(
                "An interrupt meant for an idle worker never hits a task",
                !sparesTasks || sent.stream().noneMatch(interrupt -> interrupt.status() == Status.BUSY));
        race.promise(
                "No worker joins or leaves in the middle of a round",
                sent.stream().map(Interrupt::members).distinct().count() <= 1);
        return sent;
    }

    private void interruptAll(Runnable call, Set<Status> wanted) {
        Timeline<Moment>.Window window = timeline.fromNow();
        List<Interrupt> sent = round(call, !wanted.contains(Status.BUSY));
        List<Member> reached = sent.stream().map(Interrupt::target).toList();
        race.promise(
                "A round reaches every " + (wanted.contains(Status.BUSY) ? "started" : "idle") + " worker in the set",
                window.sometimes(moment -> (sent.isEmpty()
                                || sent.get(0).members().equals(moment.members().keySet()))
                        && moment.members().keySet().stream()
                                .allMatch(each -> reached.contains(each) || !isOwed(each, wanted))));
    }

    /** A worker that is starting or ending a task may be taken for idle or for busy. */
    private static boolean isOwed(Member member, Set<Status> wanted) {
        return member.status == Status.CHANGING ? wanted.contains(Status.BUSY) : wanted.contains(member.status);
    }

    private void interruptOne() {
        Timeline<Moment>.Window window = timeline.fromNow();
        List<Interrupt> sent = round(workers::interruptOneIdleWorker, true);
        race.promise(
                "Exactly one idle worker is interrupted, if there is any",
                sent.size() == 1
                        || (sent.isEmpty()
                                && window.sometimes(moment -> moment.members().keySet().stream()
                                        .noneMatch(each -> each.status == Status.IDLE))));
    }

    @Override
    protected void checkAtEnd() {
        int most = timeline.fromStart().values().stream()
                .mapToInt(moment -> moment.members().size())
                .max()
                .orElseThrow();
        race.promise("largestSize is the most workers that there have been at once", workers.largestSize() == most);
    }
}
