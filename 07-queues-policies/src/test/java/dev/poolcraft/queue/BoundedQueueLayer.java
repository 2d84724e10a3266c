package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Operation;
import dev.poolcraft.testkit.scenario.SequentialModel;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** An {@link ArrayQueue} or a {@link LinkedQueue}. The model of both is a list with a bound. */
@ScenarioCode
final class BoundedQueueLayer extends Layer {
    private record Contents(List<Integer> elements, int capacity) {
        boolean isFull() {
            return elements.size() >= capacity;
        }

        Contents afterOffer(int element, boolean added) {
            if (added == isFull()) {
                return null;
            }
            return added
                    ? new Contents(
                            Stream.concat(elements.stream(), Stream.of(element)).toList(), capacity)
                    : this;
        }

        Contents afterPoll(Integer polled) {
            if (elements.isEmpty()) {
                return polled == null ? this : null;
            }
            return elements.get(0).equals(polled) ? without(polled) : null;
        }

        Contents without(Integer element) {
            return new Contents(
                    elements.stream().filter(other -> !other.equals(element)).toList(), capacity);
        }
    }

    private BlockingQueue<Integer> queue;
    private SequentialModel<Contents> model;
    private int lastElement;
    private int waiters;

    BoundedQueueLayer(Race race, String step) {
        super(race, step);
        draws = 120;
        boolean linked = isStep("07.4");
        Operation put = producer(gap("07.2", "put", this::put).testedIf(linked));
        Operation take = consumer(gap("07.2", "take", this::take).testedIf(linked));
        Operation timedOffer =
                producer(gap("07.3", "timed offer", this::timedOffer)).timed();
        Operation timedPoll =
                consumer(gap("07.3", "timed poll", this::timedPoll)).timed();
        rival("offer", this::offer);
        rival("poll", this::poll);
        rival("remove", this::removeFirstEver).when(() -> !queue.isEmpty());
        bystander(pause -> SlowToCompare.searchIn(queue, pause)).when(() -> !queue.isEmpty());
        if (reached("07.3")) {
            timePasses().when(() -> isStep("07.3") || waiters > 0);
        }
        if (isStep("07.3")) {
            gap("07.3", "offer with no time", this::offerWithNoTime)
                    .interruptible()
                    .when(() -> waiters == 0);
            gap(
                            "07.3",
                            "poll with no time",
                            () -> model.call("poll(0)", () -> queue.poll(0, NANOSECONDS), Contents::afterPoll))
                    .interruptible()
                    .when(() -> waiters == 0);
        }
        if (linked) {
            rival("grow", () -> resize(3)).when(() -> queue.remainingCapacity() == 0);
            rival("shrink", () -> resize(1)).when(() -> queue.size() == 2);
        }

        startWith(0, 1);
        startWith(1, 1);
        startWith(1, 2);
        startAfterBargingIn(0, isStep("07.3") ? timedPoll : take, this::offer, this::poll);
        startAfterBargingIn(1, isStep("07.3") ? timedOffer : put, this::poll, this::offer);
        startWith(0, 2, reached("07.3") ? timedPoll : take, take);
        startWith(2, 2, reached("07.3") ? timedOffer : put, put);
        if (!isStep("07.3")) {
            gap("07.2", "three offers", () -> thrice(this::offer))
                    .testedIf(linked)
                    .when(() -> waiters == 3 && queue.isEmpty());
            gap("07.2", "three polls", () -> thrice(this::poll))
                    .testedIf(linked)
                    .when(() -> waiters == 3 && !queue.isEmpty());
            Stream.of(put, take, timedOffer, timedPoll).forEach(single -> single.when(() -> waiters < 3));
            startWith(0, 3, take, take, take);
            startWith(3, 3, put, put, put);
        }
    }

    private Operation producer(Operation operation) {
        return operation
                .interruptible()
                .waitsWhile("No producer sleeps while there is room", () -> queue.remainingCapacity() == 0, this::poll);
    }

    private Operation consumer(Operation operation) {
        return operation
                .interruptible()
                .waitsWhile("No consumer sleeps while there is an element", () -> queue.isEmpty(), this::offer);
    }

    private void startWith(int size, int capacity, Operation... waiting) {
        String words = "The queue holds " + size + " of " + capacity
                + (waiting.length == 0 ? "" : ", and " + waiting.length + " threads wait");
        if (waiting.length < 3) {
            start(words, () -> create(size, capacity, waiting));
        } else {
            startWithoutRivals(words, () -> create(size, capacity, waiting));
        }
    }

    private void startAfterBargingIn(int size, Operation waiting, Race.Action wake, Race.Action bargeIn) {
        startWithoutRivals(
                "The queue holds " + size + " of 1, and newcomers have got ahead of a waiter many times", () -> {
                    create(size, 1, waiting);
                    wakeManyTimes(() -> {
                        wake.run();
                        bargeIn.run();
                    });
                });
    }

    private void create(int size, int capacity, Operation... waiting) throws Exception {
        queue = isStep("07.4") ? new LinkedQueue<>(capacity) : new ArrayQueue<>(capacity);
        model = new SequentialModel<>(race, new Contents(List.of(), capacity));
        for (int i = 0; i < size; i++) {
            offer();
        }
        waiters = waiting.length;
        begin(waiting);
        race.advance(LIMIT.dividedBy(2));
    }

    private static void thrice(Race.Action action) throws Throwable {
        for (int i = 0; i < 3; i++) {
            action.run();
        }
    }

    private void offer() throws Exception {
        int element = ++lastElement;
        model.call(
                "offer(" + element + ")", () -> queue.offer(element), (now, added) -> now.afterOffer(element, added));
    }

    private void put() throws Exception {
        int element = ++lastElement;
        Callable<Boolean> put = () -> {
            queue.put(element);
            return true;
        };
        model.call("put(" + element + ")", put, (now, added) -> now.afterOffer(element, added));
    }

    private void timedOffer() throws Exception {
        int element = ++lastElement;
        model.timedCall(
                "A timed offer",
                () -> queue.offer(element, LIMIT.toNanos(), NANOSECONDS),
                (now, added) -> now.afterOffer(element, added));
    }

    private void offerWithNoTime() throws Exception {
        int element = ++lastElement;
        model.call(
                "offer(" + element + ", 0)",
                () -> queue.offer(element, 0, NANOSECONDS),
                (now, added) -> now.afterOffer(element, added));
    }

    private Integer poll() throws Exception {
        return model.call("poll", queue::poll, Contents::afterPoll);
    }

    private void take() throws Exception {
        race.promise("take returns an element", model.call("take", queue::take, Contents::afterPoll) != null);
    }

    private void timedPoll() throws Exception {
        model.timedCall("A timed poll", () -> queue.poll(LIMIT.toNanos(), NANOSECONDS), Contents::afterPoll);
    }

    private void removeFirstEver() throws Exception {
        Integer first = 1;
        model.call(
                "remove(1)",
                () -> queue.remove(first),
                (now, removed) -> removed == now.elements().contains(first) ? now.without(first) : null);
    }

    private void resize(int capacity) {
        model.run(
                "setCapacity(" + capacity + ")",
                () -> ((LinkedQueue<Integer>) queue).setCapacity(capacity),
                now -> new Contents(now.elements(), capacity));
    }

    @Override
    protected void checkAtEnd() throws Exception {
        for (int left = queue.size(); left >= 0; left--) {
            poll();
        }
        model.check("Elements leave once each and in order, and a call fails only if the queue is full or empty");
    }
}
