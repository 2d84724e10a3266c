package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Change;
import dev.poolcraft.race.trace.TraceEvent.Effect;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Words the comment beside each row: what its line did. */
record Comments(RaceTrace trace) {

    private static final int ALWAYS_SAID = Integer.MAX_VALUE;

    /** As many of the row's effects as fit, in their order. The most telling one is given even if it does not. */
    String of(Row row, int width) {
        if (row.isClosingBrace()) {
            return "returns, having done nothing";
        }
        Map<String, Integer> weights = new LinkedHashMap<>();
        row.events.stream()
                // A call of lock() that blocks changes nothing, just as if the thread held the lock already.
                .filter(event -> row.blocked == null
                        || event.action() != Action.LOCK
                        || !event.changes().isEmpty())
                .forEach(event -> weights.merge(words(event), weightOfWords(event), Math::max));
        weights.remove("");
        if (row.blocked != null) {
            weights.remove(row.blocked.waitsIn());
            weights.put((row.stuck ? "STILL WAITS " : "waits ") + trace.waitOf(row.blocked), ALWAYS_SAID);
        }
        List<String> kept = new ArrayList<>(weights.keySet());
        while (kept.size() > 1 && String.join("; ", kept).length() > width) {
            String least = Collections.min(kept, Comparator.comparing(weights::get));
            if (weights.getOrDefault(least, 0) == ALWAYS_SAID) {
                break;
            }
            kept.remove(least);
        }
        return String.join("; ", kept);
    }

    /** No line shows that a wait which throws has also cleared the interrupt flag, so that is always said. */
    private int weightOfWords(TraceEvent event) {
        return event.changes().stream().anyMatch(change -> change.effect() == Effect.SETS_INTERRUPT_FLAG)
                ? ALWAYS_SAID
                : Weight.ofWords(event);
    }

    /** Empty where the quoted line already says all that there is to say. */
    private String words(TraceEvent event) {
        List<Change> changes = event.dataChanges();
        if (!changes.isEmpty() && event.kind() != Kind.REMARK && event.kind() != Kind.CALLBACK) {
            return changes.stream()
                    .map(change -> "sets " + trace.nameOf(change.variable()) + " = " + change.after())
                    .collect(Collectors.joining("; "));
        }
        if (Weight.of(event) == Weight.LOCKING) {
            return locking(event);
        }
        Place place = trace.placeOf(event);
        Frame own = place.ownLine().orElseThrow();
        if (event.kind() == Kind.CAUGHT && place.own() > 0) {
            return place.stack().get(0).method() + " " + event.words();
        }
        boolean quoted =
                event.kind() == Kind.CALL && place.own() == 0 && trace.text(own).contains(event.words());
        boolean detailOfHelper = event.kind() == Kind.READ && place.own() > 0 && !event.contended();
        if (quoted || detailOfHelper) {
            return "";
        }
        // A handle such as PHASE is a detail of the helper. The reader knows the field that it stands for.
        return event.variable() < 0
                ? event.words()
                : event.words()
                        .replaceFirst("^[A-Z_]+(?=\\.)", Matcher.quoteReplacement(trace.nameOf(event.variable())));
    }

    /** The line shows the call, but not which of several locks of one name it means, or that it is held already. */
    private String locking(TraceEvent event) {
        if (event.changes().isEmpty()) {
            return event.variable() >= 0 && event.action() == Action.LOCK
                    ? "already holds " + trace.nameOf(event.variable())
                    : "";
        }
        Change change = event.changes().get(0);
        String lock = trace.nameOf(change.variable());
        return lock.contains("#") ? (change.effect() == Effect.RELEASES_LOCK ? "releases " : "takes ") + lock : "";
    }
}
