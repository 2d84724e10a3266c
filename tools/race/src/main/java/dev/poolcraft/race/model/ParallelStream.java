package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.trace.Action;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ForkJoinTask;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a parallel stream. The stream underneath is sequential. If the schedule says so, a stage that
 * applies a function to each element first does so on several threads, and then hands the results to the stream.
 */
public final class ParallelStream implements InvocationHandler {

    private static final List<Class<?>> SHAPES =
            List.of(Stream.class, IntStream.class, LongStream.class, DoubleStream.class);

    private static final Pattern FOR_EACH_ELEMENT =
            Pattern.compile("(flatM|m)ap(To\\w+)?|filter|peek|forEach|(any|all|none)Match");

    /** A source may be endless, with a later stage to cut it short. Such a one stays sequential. */
    private static final int MOST_ELEMENTS = 1_000;

    private final BaseStream<?, ?> stream;

    private ParallelStream(BaseStream<?, ?> stream) {
        this.stream = stream;
    }

    /** Called with the result of each call that may make a stream parallel. */
    public static Object of(Object made) {
        return made instanceof BaseStream<?, ?> stream && stream.isParallel() ? wrap(stream.sequential()) : made;
    }

    private static Object wrap(BaseStream<?, ?> stream) {
        Class<?> shape = SHAPES.stream()
                .filter(type -> type.isInstance(stream))
                .findFirst()
                .orElseThrow();
        return proxy(shape, new ParallelStream(stream));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "isParallel" -> true;
            case "parallel" -> proxy;
            case "sequential" -> stream;
            default -> {
                Object result = FOR_EACH_ELEMENT.matcher(method.getName()).matches()
                        ? applyOnThreads(method, arguments[0])
                        : call(method, stream, arguments);
                yield result instanceof BaseStream<?, ?> next ? wrap(next) : result;
            }
        };
    }

    private @Nullable Object applyOnThreads(Method stage, @Nullable Object function) throws Throwable {
        Spliterator<?> source = stream.spliterator();
        List<@Nullable Object> elements = new ArrayList<>();
        if (source.estimateSize() > MOST_ELEMENTS || function == null || !forks()) {
            return call(stage, streamOf(source), function);
        }
        Spliterators.iterator(source).forEachRemaining(elements::add);
        Class<?> functionType = stage.getParameterTypes()[0];
        Method apply = Arrays.stream(functionType.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .findFirst()
                .orElseThrow();
        Iterator<@Nullable Object> results = applyAll(apply, function, elements).iterator();
        return call(stage, streamOf(elements.spliterator()), proxy(functionType, (self, method, in) -> results.next()));
    }

    /** By default the caller does all the work, as it may when the common pool is busy. */
    private static boolean forks() {
        return Fiber.current()
                .takesRareCourse(Action.OTHER_REMARK, "shares a parallel stream's elements with other threads");
    }

    private static List<@Nullable Object> applyAll(Method apply, Object function, List<@Nullable Object> elements)
            throws Throwable {
        @Nullable Object[] results = new Object[elements.size()];
        List<Throwable> failures = new ArrayList<>();
        List<ForkJoinTask<?>> shares = new ArrayList<>();
        for (int share = 0; share < Math.min(results.length, ModelCommonPool.PARALLELISM); share++) {
            int first = share;
            shares.add(ForkJoinTask.adapt(() -> {
                try {
                    for (int i = first; i < results.length; i += ModelCommonPool.PARALLELISM) {
                        results[i] = call(apply, function, elements.get(i));
                    }
                } catch (Throwable thrown) {
                    failures.add(thrown);
                }
            }));
        }
        ForkJoinCalls.invokeAll(shares);
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        return Arrays.asList(results);
    }

    /** A stream of these elements, of the same shape as this one. */
    private BaseStream<?, ?> streamOf(Spliterator<?> elements) {
        Stream<?> boxed = StreamSupport.stream(elements, false).onClose(stream::close);
        if (stream instanceof IntStream) {
            return boxed.mapToInt(Integer.class::cast);
        }
        if (stream instanceof LongStream) {
            return boxed.mapToLong(Long.class::cast);
        }
        return stream instanceof DoubleStream ? boxed.mapToDouble(Double.class::cast) : boxed;
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(ParallelStream.class.getClassLoader(), new Class<?>[] {type}, handler);
    }

    private static @Nullable Object call(Method method, Object target, @Nullable Object... arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
