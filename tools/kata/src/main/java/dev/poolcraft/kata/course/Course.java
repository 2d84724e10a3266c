package dev.poolcraft.kata.course;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A checkout of the course, or a student edition of it. */
public record Course(Path root, List<Kata> katas) {

    /** Reads every {@code 0N-name/steps.yaml} under {@code root}. */
    public static Course at(Path root) {
        Path absolute = root.toAbsolutePath().normalize();
        try (Stream<Path> children = Files.list(absolute)) {
            List<Kata> katas =
                    children.filter(Course::isKata).sorted().map(Kata::read).toList();
            if (katas.isEmpty()) {
                throw new UserError("There is no kata in " + absolute + ": no folder holds a " + Kata.STEPS_FILE + ".");
            }
            for (int i = 1; i < katas.size(); i++) {
                if (katas.get(i).number().equals(katas.get(i - 1).number())) {
                    throw new UserError("Both '" + katas.get(i - 1) + "' and '" + katas.get(i) + "' claim to be kata "
                            + katas.get(i).number() + ". Move the copy out of " + absolute + ".");
                }
            }
            return new Course(absolute, katas);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isKata(Path directory) {
        return directory.getFileName().toString().matches("\\d\\d-.+")
                && Files.isRegularFile(directory.resolve(Kata.STEPS_FILE));
    }

    /** Every step, in course order. */
    public List<Step> steps() {
        return katas.stream().flatMap(kata -> kata.steps().stream()).toList();
    }

    public Kata kataOf(Step step) {
        return katas.stream()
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

    /** The katas from the first to {@code last}, inclusive. */
    public List<Kata> katasUpTo(Kata last) {
        return katas.subList(0, katas.indexOf(last) + 1);
    }

    /**
     * The steps that a person means, in course order: {@code 4.6}, {@code 04}, a folder name, {@code all}, a range
     * such as {@code 4.2-4.5}, or several of these with commas between.
     *
     * @throws UserError with a suggestion, if there is no such step or kata
     */
    public List<Step> select(String typed) {
        return new StepSelector(this).select(typed);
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

    /** The module that holds the finished code. A student edition has none. */
    public Path solutions() {
        return root.resolve("solutions");
    }

    public Path referenceSources() {
        return solutions().resolve("src/main/java");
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
