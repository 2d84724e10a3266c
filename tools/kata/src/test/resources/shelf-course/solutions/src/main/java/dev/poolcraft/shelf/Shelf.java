package dev.poolcraft.shelf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Holds books, as a {@link Collection} would. */
public final class Shelf {
    private final List<String> books = new ArrayList<>();

    /** Adds one book. */
    public void add(String title) {
        books.add(tidy(requireNonNull(title)));
    }

    /** Only step 1 needs this. */
    private static String tidy(String title) {
        return shout(title.strip());
    }

    private static String shout(String title) {
        return title.toUpperCase(Locale.ROOT); // The same in Turkey.
    }

    public void add(List<String> titles) {
        titles.forEach(this::add);
    }

    /** Lists the books. */
    public String list() {
        StringJoiner all = new StringJoiner(", ");
        if (!isBare()) {
            books.forEach(all::add);
        }
        return all.toString();
    }

    public int size() {
        return isBare() ? 0 : books.size();
    }

    private boolean isBare() {
        return books.isEmpty();
    }

    record Label(String text) {
        Label {
            requireNonNull(text);
        }
    }
}
