package dev.poolcraft.incidents;

import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** The seat plans on which step 08.8 tries your tests. Reading the faulty ones spoils the exercise. */
final class SeatPlans {
    private SeatPlans() {}

    /** Right: every call holds the plan's own lock. */
    static final class Locked implements SeatPlan {
        private final boolean[] taken;
        private int free;

        Locked(int seats) {
            taken = new boolean[seats];
            free = seats;
        }

        @Override
        public synchronized boolean book(int seat) {
            return change(seat, true);
        }

        @Override
        public synchronized boolean cancel(int seat) {
            return change(seat, false);
        }

        private boolean change(int seat, boolean take) {
            if (taken[seat] == take) {
                return false;
            }
            taken[seat] = take;
            free += take ? -1 : 1;
            return true;
        }

        @Override
        public synchronized int freeSeats() {
            return free;
        }
    }

    /** Right: each change is one atomic step. Each faulty plan is this one with some methods replaced. */
    static class LockFree implements SeatPlan {
        final AtomicReference<BigInteger> taken = new AtomicReference<>(BigInteger.ZERO);
        final int seats;

        LockFree(int seats) {
            this.seats = seats;
        }

        @Override
        public boolean book(int seat) {
            return !taken.getAndUpdate(seen -> seen.setBit(seat)).testBit(seat);
        }

        @Override
        public boolean cancel(int seat) {
            return taken.getAndUpdate(seen -> seen.clearBit(seat)).testBit(seat);
        }

        @Override
        public int freeSeats() {
            return seats - taken.get().bitCount();
        }
    }

    static final class ChecksThenBooks extends LockFree {
        ChecksThenBooks(int seats) {
            super(seats);
        }

        @Override
        public boolean book(int seat) {
            boolean wasFree = !taken.get().testBit(seat);
            super.book(seat);
            return wasFree;
        }
    }

    static final class ChecksThenCancels extends LockFree {
        ChecksThenCancels(int seats) {
            super(seats);
        }

        @Override
        public boolean cancel(int seat) {
            boolean wasTaken = taken.get().testBit(seat);
            super.cancel(seat);
            return wasTaken;
        }
    }

    static final class GivesUpWhenOvertaken extends LockFree {
        GivesUpWhenOvertaken(int seats) {
            super(seats);
        }

        @Override
        public boolean book(int seat) {
            BigInteger seen = taken.get();
            boolean wasFree = !seen.testBit(seat);
            if (wasFree && !taken.compareAndSet(seen, seen.setBit(seat))) {
                // It books the seat all the same, so that only the result gives this fault away.
                super.book(seat);
                return false;
            }
            return wasFree;
        }
    }

    static final class LosesCount extends LockFree {
        private final AtomicInteger free;

        LosesCount(int seats) {
            super(seats);
            free = new AtomicInteger(seats);
        }

        @Override
        public boolean book(int seat) {
            return counted(super.book(seat), -1);
        }

        @Override
        public boolean cancel(int seat) {
            return counted(super.cancel(seat), 1);
        }

        private boolean counted(boolean changed, int change) {
            if (changed) {
                free.set(free.get() + change);
            }
            return changed;
        }

        @Override
        public int freeSeats() {
            return free.get();
        }
    }
}
