package dev.poolcraft.kata.handin;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Divides what was collected among its learners. When in doubt it makes two rows, since one would hide somebody. */
public final class Roster {
    /** What one learner handed in, and where it lies. */
    private record Row(Owner owner, String location, List<Node> parts) {}

    private Roster() {}

    /**
     * The submissions at {@code paths}, each of which is one learner's or a whole class's.
     *
     * @param scratch a folder that keeps their sources, for as long as the submissions are in use
     * @param isReport picks out what the grader itself wrote, which may lie among the hand-ins
     */
    public static List<Submission> at(Course course, List<Path> paths, Path scratch, Predicate<Path> isReport) {
        for (Path typed : paths) {
            if (!Files.exists(typed)) {
                throw new UserError("There is no file or folder " + typed + ".");
            }
        }
        TreeReader reader = new TreeReader(course, new Spool(scratch), isReport);
        Map<String, Row> rows = new LinkedHashMap<>();
        for (Path typed : paths) {
            Path path = typed.toAbsolutePath().normalize();
            rowsOf(reader.read(path), path).forEach(row -> rows.putIfAbsent(row.location(), row));
        }
        List<Row> distinct = tellApart(tellApart(List.copyOf(rows.values()), Roster::nameWithId), Row::location);
        return distinct.stream()
                .map(row -> Submission.of(row.owner().name(), row.parts()))
                .toList();
    }

    private static List<Row> rowsOf(Node top, Path path) {
        boolean isFolder = Files.isDirectory(path);
        List<Row> rows = classIn(top, path.toString(), isFolder ? Expect.CLASS : Expect.EITHER);
        if (!rows.isEmpty()) {
            return rows;
        }
        Owner owner = Owner.of(top.name);
        if (isFolder && !top.isCopy && !owner.isFromCourseSite() && top.children.size() == 1) {
            // A class of one and an enclosing folder look alike, and either name may be the learner's.
            owner = owner.named(owner.name() + "/" + Archives.withoutSuffix(top.children.firstKey()));
        }
        return List.of(new Row(owner, path.toString(), List.of(top)));
    }

    /** What a folder or archive is taken for, where its content leaves that open. */
    private enum Expect {
        CLASS,
        EITHER,
        ONE_LEARNER
    }

    /** A row for each learner in the node, or none if all of it is one learner's. */
    private static List<Row> classIn(Node node, String location, Expect expect) {
        Collection<Node> children = node.children.values();
        boolean fromSite =
                children.stream().anyMatch(child -> Owner.of(child.name).isFromCourseSite());
        if (node.isCopy || (!fromSite && Owner.of(node.name).isFromCourseSite())) {
            return List.of();
        }
        Map<String, List<Node>> byOwner = children.stream()
                // Some course sites add a table of contents.
                .filter(child -> !(fromSite && child.name.equals("index.html")))
                .collect(Collectors.groupingBy(
                        child -> Owner.of(child.name).key(), LinkedHashMap::new, Collectors.toList()));
        if (fromSite || isClass(byOwner, expect)) {
            return byOwner.values().stream()
                    .flatMap(parts -> rowsOf(parts, location).stream())
                    .toList();
        }
        List<Node> inner = children.stream().filter(Node::mayHoldWork).toList();
        if (inner.size() != 1) {
            return List.of();
        }
        Node only = inner.get(0);
        return classIn(only, location + "/" + only.name, expect == Expect.ONE_LEARNER ? expect : Expect.EITHER);
    }

    private static boolean isClass(Map<String, List<Node>> byOwner, Expect expect) {
        long withWork = count(byOwner, Node::mayHoldWork);
        long containers = count(byOwner, part -> part.isContainer);
        boolean workIsUnnamed = byOwner.getOrDefault("", List.of()).stream().anyMatch(Node::mayHoldWork);
        return switch (expect) {
            case CLASS -> byOwner.size() > 1 && containers > 0;
            case EITHER -> withWork > 1 || (containers > 1 && !workIsUnnamed);
            case ONE_LEARNER -> withWork > 1;
        };
    }

    private static long count(Map<String, List<Node>> byOwner, Predicate<Node> wanted) {
        return byOwner.values().stream()
                .filter(parts -> parts.stream().anyMatch(wanted))
                .count();
    }

    private static List<Row> rowsOf(List<Node> parts, String above) {
        Node first = parts.stream().filter(Node::mayHoldWork).findFirst().orElse(parts.get(0));
        Owner owner = Owner.of(first.name);
        String location = above + "/" + first.name;
        List<Row> nested = parts.stream()
                .flatMap(part -> classIn(part, above + "/" + part.name, Expect.ONE_LEARNER).stream())
                .toList();
        if (nested.isEmpty()) {
            boolean hasVersions = parts.size() > 1
                    && !owner.isFromCourseSite()
                    && !owner.key().isEmpty();
            return List.of(new Row(hasVersions ? owner.named(owner.key()) : owner, location, parts));
        }
        if (parts.size() > 1) {
            return parts.stream()
                    .flatMap(part -> rowsOf(List.of(part), above).stream())
                    .toList();
        }
        return nested.stream()
                .map(row -> row.owner().isFromCourseSite()
                        ? row
                        : renamed(row, owner.name() + "/" + row.owner().name()))
                .toList();
    }

    private static String nameWithId(Row row) {
        return row.owner().name()
                + (row.owner().isFromCourseSite() ? " (" + row.owner().siteId() + ")" : "");
    }

    private static List<Row> tellApart(List<Row> rows, Function<Row, String> longerName) {
        Map<String, Long> uses =
                rows.stream().collect(Collectors.groupingBy(row -> row.owner().name(), Collectors.counting()));
        return rows.stream()
                .map(row -> uses.getOrDefault(row.owner().name(), 0L) > 1 ? renamed(row, longerName.apply(row)) : row)
                .toList();
    }

    private static Row renamed(Row row, String name) {
        return new Row(row.owner().named(name), row.location(), row.parts());
    }
}
