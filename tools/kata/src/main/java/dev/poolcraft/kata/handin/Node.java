package dev.poolcraft.kata.handin;

import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.UserError;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A folder, archive or file among the hand-ins, with just what grading needs of all that is in it. */
final class Node {
    private static final int DEEPEST = 100;

    /** A main source, with its path from the kata's source root. */
    record SourceName(Kata kata, String path) {}

    final String name;
    final SortedMap<String, Node> children = new TreeMap<>();

    final Map<SourceName, Path> sources = new HashMap<>();

    /** Whether it is a folder or an archive. */
    boolean isContainer;

    /** Whether the katas' folders lie directly in it, which makes it a copy of the course. */
    boolean isCopy;

    int sourceBytes;

    /** The student edition that it says it is, if it does. */
    @Nullable
    Edition edition;

    /** Why it cannot be graded, as the rest of a sentence that starts with its name. */
    @Nullable
    String problem;

    Node(String name) {
        this.name = name;
    }

    Node child(String childName) {
        isContainer = true;
        return children.computeIfAbsent(childName, Node::new);
    }

    Node descendant(List<String> path) {
        if (path.size() > DEEPEST) {
            throw new UserError("has folders more than " + DEEPEST + " deep");
        }
        Node node = this;
        for (String part : path) {
            node = node.child(part);
        }
        return node;
    }

    /** Notes that something of no other interest exists, so that a learner who handed in no code still gets a row. */
    void mention(List<String> path, boolean isFolder) {
        Node node = this;
        for (String part : path.subList(0, Math.min(path.size(), DEEPEST))) {
            if (node.isCopy) {
                return;
            }
            node = node.child(part);
        }
        node.isContainer |= isFolder;
    }

    /** Drops whatever was read of it. Half a hand-in would be marked down for no visible reason. */
    void refuse(String why) {
        problem = why;
        children.clear();
        sources.clear();
    }

    /** Whether there is code in it, at any depth, or something unreadable that may be code. */
    boolean mayHoldWork() {
        return isCopy || problem != null || children.values().stream().anyMatch(Node::mayHoldWork);
    }
}
