package dev.poolcraft.kata.handin;

import dev.poolcraft.kata.course.Edition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What one learner handed in.
 *
 * @param copies the copies of the course in it that could be read, in the order of their paths
 * @param problems a sentence for each part that could not be, or for there being nothing to grade
 */
public record Submission(String name, List<CourseCopy> copies, List<String> problems) {
    private static final int MOST_COPIES = 10;

    static Submission of(String name, List<Node> parts) {
        List<CourseCopy> copies = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        parts.forEach(part -> collect(part, parts.size() == 1 ? "" : part.name, copies, problems));
        if (copies.size() > MOST_COPIES) {
            problems.add("It holds " + copies.size() + " copies of the course, and the limit is " + MOST_COPIES
                    + ". If they are different learners', name each on the command line.");
            copies.clear();
        }
        if (copies.isEmpty() && problems.isEmpty()) {
            problems.add(
                    parts.stream().anyMatch(part -> part.isContainer || Archives.isArchive(part.name))
                            ? "It holds no kata folder with Java files under src/main/java."
                            : "It is neither a folder nor a .zip or .tar.gz file.");
        }
        return new Submission(name, CourseCopy.joinedIfDisjoint(copies), problems);
    }

    private static void collect(Node node, String path, List<CourseCopy> copies, List<String> problems) {
        if (node.problem != null) {
            problems.add((path.isEmpty() ? "It" : path) + " " + node.problem + ".");
        } else if (node.isCopy) {
            copies.add(new CourseCopy(path.isEmpty() ? "the top folder" : path, node.edition, node.sources));
        }
        for (Node child : node.children.values()) {
            collect(child, path.isEmpty() ? child.name : path + "/" + child.name, copies, problems);
        }
    }

    /** The student edition that it was written in, if it says. */
    public Optional<Edition> edition() {
        return copies.stream().map(CourseCopy::edition).filter(Objects::nonNull).findFirst();
    }
}
