package dev.poolcraft.kata.course;

import java.util.Collection;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** "Did you mean" for a mistyped name. */
public final class Suggestion {
    private static final int SHORTEST_TELLING_PART = 3;

    private Suggestion() {}

    /** A sentence with a space before it, or nothing if no known name is close. */
    public static String among(Collection<String> known, String typed) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        int tolerated = Math.max(2, typed.length() / 3);
        return known.stream()
                .filter(name -> distance.apply(name, typed) <= Math.min(tolerated, typed.length() - 1)
                        || (typed.length() >= SHORTEST_TELLING_PART && name.contains(typed)))
                .min(Comparator.comparing(name -> distance.apply(name, typed)))
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }
}
