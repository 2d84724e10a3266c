package dev.poolcraft.race.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands out schedules, each once, those with fewer preemptions first.
 *
 * <p>Every schedule is an earlier one plus one of its branches. A preemption is tried only before an
 * operation on which two threads have been seen to conflict: anywhere else it gives the same result as
 * preempting a step later. This is a partial-order reduction. Conflicts come to light as the search goes, so
 * closed branches are kept and looked at again.
 */
public final class Frontier {

    /** Stops a scenario that is far too large from running for hours. */
    private static final int MOST_SHALLOW_SCHEDULES = 30_000;

    /** Many threads can run in so many orders that, past this many for each variant, preemptions get their turn. */
    private static final int ORDERS_BEFORE_PREEMPTIONS = 1_000;

    /** The rounds that all schedules together may spend on letting spins run out, and the least that one is charged. */
    private static final int SPIN_ROUNDS = 1_000_000;

    private static final int LEAST_SPIN_ROUNDS = 5_000;

    /**
     * A schedule to try.
     *
     * @param contended the sites at which threads have conflicted in this variant of the scenario
     */
    public record Candidate(Schedule schedule, int preemptions, BitSet contended) {}

    private record Tried(Candidate candidate, Branches branches, BitSet taken) {}

    private final List<Tried> tried = new ArrayList<>();
    private final Deque<Candidate> pending =
            new ArrayDeque<>(List.of(new Candidate(Schedule.DEFAULT, 0, noConflicts())));
    private final Random sampler = new Random(1);
    private int mostPreemptions;
    private int shallowLeft = MOST_SHALLOW_SCHEDULES;
    private int deepLeft;
    private int branchesLeft = Branches.MOST;
    private int spinRoundsLeft = SPIN_ROUNDS;
    private int variants = 1;
    private int level;
    private boolean overflowed;

    public Frontier(int mostPreemptions, int deepSchedules) {
        this.mostPreemptions = mostPreemptions;
        this.deepLeft = deepSchedules;
    }

    private static BitSet noConflicts() {
        BitSet contended = new BitSet();
        contended.set(Branches.OPEN);
        return contended;
    }

    /** Returns the next schedule, or null when the search is over. */
    public @Nullable Candidate next() {
        while (level <= mostPreemptions) {
            if (pending.isEmpty()) {
                fillPending();
            }
            Candidate next = pending.poll();
            if (next == null) {
                level++;
            } else if (spinRoundsLeft > 0 || !next.schedule().has(Move.Kind.SPIN_ON)) {
                return next;
            }
        }
        return null;
    }

    /** Up to so many of the schedules that come next. It leaves out long spins, most of which are never run. */
    public List<Candidate> upcoming(int most) {
        List<Candidate> upcoming = new ArrayList<>();
        for (Iterator<Candidate> rest = pending.iterator(); upcoming.size() < most && rest.hasNext(); ) {
            Candidate candidate = rest.next();
            if (!candidate.schedule().has(Move.Kind.SPIN_ON)) {
                upcoming.add(candidate);
            }
        }
        return upcoming;
    }

    /** Takes in the branches that running a candidate revealed, and how many rounds its threads spun on for. */
    public void add(Candidate candidate, Branches branches, int spinRounds) {
        if (candidate.schedule().has(Move.Kind.SPIN_ON)) {
            spinRoundsLeft -= Math.max(spinRounds, LEAST_SPIN_ROUNDS);
        }
        if (branchesLeft > 0) {
            branchesLeft -= branches.size();
            tried.add(new Tried(candidate, branches, new BitSet()));
        } else if (level < 2) {
            overflowed = true;
            shallowLeft = 0;
            pending.clear();
        }
    }

    /** Whether no schedule within the bound was left out. */
    public boolean exhaustive() {
        return !overflowed && deepLeft > 0;
    }

    /** Goes on past the bound, with this many schedules that have one more preemption. */
    public void deepen(int schedules) {
        level = ++mostPreemptions;
        deepLeft = schedules;
    }

    /** Whether schedules with at most one preemption had to be left out. */
    public boolean overflowed() {
        return overflowed;
    }

    private void fillPending() {
        if (level == 0 && mostPreemptions > 0 && tried.size() / variants > ORDERS_BEFORE_PREEMPTIONS) {
            level++;
        }
        boolean deep = level >= 2;
        int allowance = deep ? deepLeft : shallowLeft;
        if (allowance == 0) {
            return;
        }
        long[] open = openBranches();
        int count = Math.min(open.length, allowance);
        for (int i = 0; i < count; i++) {
            // When not all fit, a seeded sample reaches late steps as often as early ones.
            int pick = count == open.length ? i : i + sampler.nextInt(open.length - i);
            take(open[pick]);
            open[pick] = open[i];
        }
        if (deep) {
            deepLeft -= count;
        } else {
            shallowLeft -= count;
            overflowed |= shallowLeft == 0;
        }
    }

    /** Each element is a run's index in its high half and a branch's index in its low half. */
    private long[] openBranches() {
        LongStream.Builder open = LongStream.builder();
        for (int run = 0; run < tried.size(); run++) {
            Tried parent = tried.get(run);
            Branches branches = parent.branches();
            for (int branch = 0; branch < branches.size(); branch++) {
                if (parent.candidate().preemptions() + branches.preemptions(branch) <= level
                        && parent.candidate().contended().get(branches.gate(branch))
                        && !parent.taken().get(branch)) {
                    open.add((long) run << 32 | branch);
                }
            }
        }
        return open.build().toArray();
    }

    private void take(long runAndBranch) {
        Tried parent = tried.get((int) (runAndBranch >>> 32));
        int branch = (int) runAndBranch;
        parent.taken().set(branch);
        Schedule schedule = parent.candidate().schedule().then(parent.branches().move(branch));
        // What conflicts in one variant of a scenario says nothing about the next.
        boolean newVariant =
                schedule.count(Move.Kind.CHOOSE) == schedule.moves().size();
        variants += newVariant ? 1 : 0;
        pending.add(new Candidate(
                schedule,
                parent.candidate().preemptions() + parent.branches().preemptions(branch),
                newVariant ? noConflicts() : parent.candidate().contended()));
    }
}
