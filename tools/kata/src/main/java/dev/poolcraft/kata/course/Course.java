package dev.poolcraft.kata.course;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A checkout of the course, or a student edition of it.
 *
 * @param katas those that build the pool, and count towards progress and grades
 * @param tracks the optional ones
 * @param solutions the folder for the finished code, which a student edition lacks
 * @param edition null in a full copy of the course
 */
public record Course(
        Path root,
        List<Kata> katas,
        List<Kata> tracks,
        Path solutions,
        @Nullable Edition edition) {

    /** Reads every {@code 0N-name/steps.yaml} under {@code root}, and the tracks in the folders beside those files. */
    public static Course at(Path root) {
        if (!Files.isDirectory(root)) {
            throw new UserError("There is no folder " + root + ".");
        }
        Path absolute = root.toAbsolutePath().normalize();
        List<Kata> katas = foldersWithSteps(absolute).stream()
                .filter(folder -> folder.getFileName().toString().matches("\\d\\d-.+"))
                .map(Kata::read)
                .toList();
        if (katas.isEmpty()) {
            throw new UserError("There is no kata in " + absolute + ": no folder holds a " + Kata.STEPS_FILE + ".");
        }
        List<Kata> tracks = katas.stream()
                .flatMap(kata -> foldersWithSteps(kata.directory()).stream())
                .map(folder -> Kata.readTrack(absolute, folder))
                .toList();
        Path described = absolute.resolve(Edition.FILE_NAME);
        Edition edition =
                Files.exists(described) ? Edition.parse(described.toString(), TextFiles.read(described)) : null;
        Course course = new Course(absolute, katas, tracks, absolute.resolve("solutions"), edition);
        course.requireDistinctNumbers();
        if (course.assignedSteps().isEmpty()) {
            throw new UserError(described + " names no step of the course. Copy it in from the edition as you got it.");
        }
        return course;
    }

    private static List<Path> foldersWithSteps(Path parent) {
        try (Stream<Path> children = Uncheck.apply(Files::list, parent)) {
            return children.filter(child -> Files.isRegularFile(child.resolve(Kata.STEPS_FILE)))
                    .sorted()
                    .toList();
        }
    }

    private void requireDistinctNumbers() {
        List<Kata> all = allKatas();
        for (int i = 1; i < all.size(); i++) {
            if (all.get(i).number().equals(all.get(i - 1).number())) {
                throw new UserError("Both '" + all.get(i - 1) + "' and '" + all.get(i) + "' claim to be kata "
                        + all.get(i).number() + ". Move the copy out of " + root + ".");
            }
        }
    }

    /** The steps that build the pool, in course order. The tracks' are left out. */
    public List<Step> steps() {
        return katas.stream().flatMap(kata -> kata.steps().stream()).toList();
    }

    /** The steps that count as the learner's progress: all {@link #steps}, unless an edition has filled some in. */
    public List<Step> assignedSteps() {
        return edition == null ? steps() : edition.assignedSteps(this);
    }

    /** Whether this is an edition whose learner is to find a planted bug, which nothing may point out. */
    public boolean hasPlantedBug() {
        return edition != null && edition.hasBug();
    }

    /** Whether this is an edition that handed the step out finished. */
    public boolean isFilledIn(Step step) {
        return edition != null && edition.hasFilledIn(step, this);
    }

    /** The katas and the tracks, in course order. */
    public List<Kata> allKatas() {
        return Stream.concat(katas.stream(), tracks.stream())
                .sorted(Comparator.comparing(Kata::number))
                .toList();
    }

    /** The steps of the katas and the tracks, in course order. */
    public List<Step> allSteps() {
        return allKatas().stream().flatMap(kata -> kata.steps().stream()).toList();
    }

    public Kata kataOf(Step step) {
        return allKatas().stream()
                .filter(kata -> kata.steps().contains(step))
                .findFirst()
                .orElseThrow();
    }

    /** The katas that hold any of the steps, in the steps' order. */
    public List<Kata> katasOf(List<Step> steps) {
        return steps.stream().map(this::kataOf).distinct().toList();
    }

    public Kata lastKata() {
        return katas.get(katas.size() - 1);
    }

    /** The katas from the first to {@code last}, inclusive. A track needs no layer, so it comes alone. */
    public List<Kata> katasUpTo(Kata last) {
        return last.isTrack() ? List.of(last) : katas.subList(0, katas.indexOf(last) + 1);
    }

    /**
     * The steps that a person means, in course order: {@code 4.6}, {@code 04}, a folder name, {@code all}, a range
     * such as {@code 4.2-4.5}, or several of these with commas between. {@code all} leaves out the tracks.
     *
     * @throws UserError with a suggestion, if there is no such step or kata
     */
    public List<Step> select(String typed) {
        return new StepSelector(this).select(typed);
    }

    /** The shortest text for which {@link #select} gives these steps, ranges aside. */
    public String describe(List<Step> steps) {
        if (steps.equals(steps())) {
            return "all";
        }
        return steps.stream()
                .map(step ->
                        steps.containsAll(kataOf(step).steps()) ? kataOf(step).number() : step.id())
                .distinct()
                .collect(Collectors.joining(","));
    }

    /** The one step that a person means. */
    public Step step(String typed) {
        List<Step> steps = select(typed);
        if (steps.size() > 1) {
            throw new UserError("'" + typed + "' is " + steps.size() + " steps. Name one, such as "
                    + steps.get(0).id() + ".");
        }
        return steps.get(0);
    }

    /** The one kata that a person means, by its number, its folder or one of its steps. */
    public Kata kata(String typed) {
        List<Kata> meant = katasOf(select(typed));
        if (meant.size() > 1) {
            throw new UserError("'" + typed + "' is " + meant.size() + " katas. Name one, such as "
                    + meant.get(0).number() + ".");
        }
        return meant.get(0);
    }

    /** The track that a person means, by its name or its number. */
    public Kata track(String typed) {
        Kata meant = kata(typed);
        if (!meant.isTrack()) {
            throw new UserError(meant + " is a kata, not a track. './kata track' lists the tracks.");
        }
        return meant;
    }

    public Path referenceSources() {
        return solutions().resolve("src/main/java");
    }

    /** Where the kata's finished code is. A track's is in a module of its own, which keeps it out of the library. */
    public Path referenceSources(Kata kata) {
        return kata.isTrack() ? solutions().resolve("tracks/src/main/java") : referenceSources();
    }

    public boolean hasReference() {
        return Files.isDirectory(referenceSources());
    }

    /** Throws a {@link UserError} in a student edition. */
    public void requireReference() {
        if (!hasReference()) {
            throw new UserError("This needs the reference solution, which is absent from this edition of the course.");
        }
    }

    /** Where the runner keeps its own files. Git ignores it. */
    public Path stateDirectory() {
        return root.resolve(".kata");
    }

    /** The path from the course's root, with forward slashes on every system. */
    public String relative(Path file) {
        return TextFiles.relative(root, file);
    }
}
