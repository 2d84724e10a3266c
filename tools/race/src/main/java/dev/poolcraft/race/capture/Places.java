package dev.poolcraft.race.capture;

import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.trace.Excerpt;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Frame.Role;
import dev.poolcraft.race.trace.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Collects the places of a trace, and the source of their methods. Each is kept once. */
final class Places {

    private static final Pattern LAMBDA = Pattern.compile("lambda\\$(\\w+)\\$\\d+");

    final List<Place> places = new ArrayList<>();
    final List<Excerpt> excerpts = new ArrayList<>();

    private final Map<List<StackTraceElement>, Integer> indexes = new HashMap<>();
    private final Map<StackTraceElement, Frame> frames = new HashMap<>();
    private final Program program;
    private final String testedFolder;
    private final SourceFiles sources;

    Places(Program program, Class<?> testClass) {
        this.program = program;
        this.testedFolder = testClass.getPackageName().replace('.', '/') + "/";
        this.sources = new SourceFiles(testClass.getClassLoader());
    }

    int indexOf(List<StackTraceElement> stack) {
        return indexes.computeIfAbsent(stack, unused -> {
            places.add(place(stack));
            return places.size() - 1;
        });
    }

    /**
     * Its own line is the innermost in the test's package, or else in other code under test, or else of all. Code
     * with no source is a library's, which is not where the reader's mistake is.
     */
    Place place(List<StackTraceElement> elements) {
        List<Frame> stack = new ArrayList<>();
        for (StackTraceElement element : elements) {
            // The methods that the explorer adds have no lines.
            if (element.getLineNumber() > 0 && program.originOf(element.getClassName()) != Origin.JDK_LIBRARY) {
                Frame frame = frames.computeIfAbsent(element, this::frame);
                // A lambda that is called on the line where it is written would show that line twice.
                stack.removeIf(inner -> inner.toString().equals(frame.toString()));
                stack.add(frame);
            }
        }
        // A step inside a test's library belongs to the line of the test that called it.
        boolean calledByTest = false;
        for (int i = stack.size() - 1; i >= 0; i--) {
            Frame frame = stack.get(i);
            if (frame.role() == Role.TEST && frame.hasSource()) {
                calledByTest = true;
            } else if (frame.role() == Role.TEST && calledByTest) {
                stack.remove(i);
            }
        }
        Predicate<Frame> underTest = frame -> frame.role() == Role.UNDER_TEST;
        Optional<Frame> own = stack.stream()
                .filter(underTest.and(frame -> frame.file().startsWith(testedFolder)))
                .findFirst()
                .or(() -> stack.stream().filter(underTest.and(Frame::hasSource)).findFirst());
        return new Place(List.copyOf(stack), own.map(stack::indexOf).orElse(0), own.isPresent());
    }

    /** Those of the lines that are in the test's package and under test. */
    List<Frame> tested(Collection<StackTraceElement> lines) {
        return lines.stream()
                .filter(line -> line.getLineNumber() > 0
                        && program.originOf(line.getClassName()) == Origin.UNDER_TEST
                        && line.getClassName().replace('.', '/').startsWith(testedFolder))
                .map(line -> frames.computeIfAbsent(line, this::frame))
                .distinct()
                .toList();
    }

    private Frame frame(StackTraceElement element) {
        String className = element.getClassName();
        Origin origin = program.originOf(className);
        Role role = origin == Origin.UNDER_TEST ? Role.UNDER_TEST : origin == Origin.SCENARIO ? Role.TEST : Role.JDK;
        String file = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/') + element.getFileName();
        String method = methodOf(element);
        Optional<Excerpt> excerpt =
                role == Role.JDK ? Optional.empty() : sources.around(className, file, method, element.getLineNumber());
        excerpt.filter(found -> !excerpts.contains(found)).ifPresent(excerpts::add);
        return new Frame(
                file.replace("racecopy/", ""),
                element.getLineNumber(),
                method,
                role,
                excerpt.map(excerpts::indexOf).orElse(-1));
    }

    private static String methodOf(StackTraceElement element) {
        Matcher lambda = LAMBDA.matcher(element.getMethodName());
        String name = lambda.matches() ? lambda.group(1) : element.getMethodName();
        return name.equals("<init>") || name.equals("new") ? Program.simpleName(element.getClassName()) : name;
    }
}
