package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A test class to run.
 *
 * @param step null for a class that tests the whole kata, such as its layering rules, and for a learner's own
 */
public record Check(Kata kata, String testClass, @Nullable Step step) {
    private static final Pattern TEST_ANNOTATION = Pattern.compile("(?m)^[^/*\\n]*@[\\w.]*Test(Factory)?\\b");

    public static Check of(Course course, Step step) {
        return new Check(course.kataOf(step), step.testClass(), step);
    }

    /** The checks of {@code steps} in course order. A kata that is there in full brings its own checks. */
    public static List<Check> of(Course course, List<Step> steps) {
        List<Check> checks = new ArrayList<>();
        for (Kata kata : course.allKatas()) {
            kata.steps().stream().filter(steps::contains).forEach(step -> checks.add(of(course, step)));
            if (steps.containsAll(kata.steps())) {
                checks.addAll(ofWhole(kata));
            }
        }
        return checks;
    }

    /** The kata's {@code Kata0N...Test} classes. */
    public static List<Check> ofWhole(Kata kata) {
        return JavaSource.under(kata.testSources()).stream()
                .map(source -> new Check(kata, source.className(), null))
                .filter(check -> check.simpleName().matches("Kata" + kata.number() + "\\w+Test"))
                .toList();
    }

    /** The kata's layering rules, which a track lacks. */
    public static Stream<Check> ofLayering(Kata kata) {
        return ofWhole(kata).stream()
                .filter(check -> check.simpleName().equals("Kata" + kata.number() + "LayeringTest"));
    }

    /** The test classes that the learner has added to the kata. They count towards no progress and no grade. */
    public static List<Check> ofOwn(Kata kata) {
        return JavaSource.under(kata.testSources()).stream()
                .filter(Check::isRunnableTest)
                .map(source -> new Check(kata, source.className(), null))
                .filter(Check::isOwn)
                .toList();
    }

    /** It goes by the text, so that a test which does not compile is still found, and fails. */
    private static boolean isRunnableTest(JavaSource source) {
        String name = ClassUtils.getShortClassName(source.className());
        return (name.endsWith("Test") || TEST_ANNOTATION.matcher(source.text()).find())
                && !Pattern.compile("(abstract\\s+class|interface)\\s+" + Pattern.quote(name) + "\\b")
                        .matcher(source.text())
                        .find();
    }

    public boolean isOwn() {
        return step == null && !simpleName().matches("(Step|Kata)\\d\\d.*");
    }

    /** What to type to run it: {@code 04.5}, or {@code 04} for a check of the whole kata. */
    public String id() {
        return step == null ? kata.number() : step.id();
    }

    public String title() {
        if (step != null) {
            return step.title();
        }
        if (isOwn()) {
            return simpleName() + " (your own)";
        }
        String subject = simpleName().replaceAll("^Kata\\d+|Test$", "");
        return String.join(" ", StringUtils.splitByCharacterTypeCamelCase(subject)) + " (whole kata)";
    }

    public String simpleName() {
        return ClassUtils.getShortClassName(testClass);
    }

    @Override
    public String toString() {
        return id() + " " + title();
    }
}
