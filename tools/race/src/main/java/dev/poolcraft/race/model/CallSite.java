package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.schedule.Branches;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What follows from the name of the method that a site calls. It is worked out once, because hooks are hot. */
final class CallSite {

    private static final Set<String> PROBES = Set.of("tryLock", "isLocked", "hasQueuedThreads", "getQueueLength");
    private static final Set<String> TRAVERSALS = Set.of("forEach", "stream", "removeIf", "forEachRemaining");
    private static final Set<String> VIEWS =
            Set.of("iterator", "listIterator", "descendingIterator", "keySet", "values", "entrySet", "subList");

    final Site site;

    /** The gate of a call to a lock, condition or thread. */
    final int gate;

    final boolean probesLock;
    final boolean acquiresOrReleases;
    final boolean usesState;
    final boolean comparesAndSets;
    final boolean traverses;
    final boolean computes;
    final boolean makesView;

    /** A class of receiver, and how this site is watched on it. */
    record Seen(
            Class<?> type,
            ReceiverKind kind,
            Site site,
            @Nullable Seen earlier) {}

    /** Runs share this list without a lock. An entry that one of them overwrites is only worked out again. */
    private @Nullable Seen latest;

    private CallSite(Site site) {
        String name = site.name();
        this.site = site;
        this.gate = gateOf(site);
        this.probesLock = PROBES.contains(name);
        this.acquiresOrReleases = name.startsWith("acquire") || name.startsWith("release");
        this.usesState = name.endsWith("State");
        this.comparesAndSets = name.contains("ompareAndSet");
        this.traverses = TRAVERSALS.contains(name);
        this.computes = Fiber.COMPUTES.contains(name);
        this.makesView = VIEWS.contains(name);
    }

    private static int gateOf(Site site) {
        if (site.name().endsWith("ExclusiveOwnerThread")) {
            // The owner is a field of a real JDK class, so no conflict on it is ever seen.
            return site.origin() == Origin.UNDER_TEST ? Branches.OPEN : Run.CLOSED;
        }
        if (site.name().equals("unlock")) {
            return Program.LOCKS_ARE_PROBED;
        }
        return site.name().startsWith("signal") ? Program.WAITS_END_EARLY : site.id();
    }

    static CallSite of(Program program, int siteId) {
        return (CallSite) program.noteOn(siteId, CallSite::new);
    }

    Seen on(Object receiver) {
        Class<?> type = receiver.getClass();
        for (Seen seen = latest; seen != null; seen = seen.earlier()) {
            if (seen.type() == type) {
                return seen;
            }
        }
        ReceiverKind kind = ReceiverKind.of(receiver);
        Seen added = new Seen(type, kind, kind == ReceiverKind.PLAIN_OBJECT ? site.asCallOf(type) : site, latest);
        latest = added;
        return added;
    }
}
