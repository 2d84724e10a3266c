package dev.poolcraft.kata.verdict;

/**
 * A line of a layer or of a test.
 *
 * @param file from the course's root, with forward slashes
 */
public record Place(String file, int line, boolean inTest) {
    /** In the form that terminals and IDEs turn into a link. */
    @Override
    public String toString() {
        return file + ":" + line;
    }
}
