package dev.poolcraft.kata.course;

import java.util.List;

/**
 * One idea: a few gaps and the test class that specifies them.
 *
 * @param id such as {@code 04.5}
 * @param testClass a fully qualified name
 */
public record Step(String id, String title, String testClass, List<GapMethod> gaps) {
    /** The id and title, as the lesson's heading has them. */
    @Override
    public String toString() {
        return id + " " + title;
    }
}
