package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Origin;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The JDK classes that are copied, at test time and from the running JDK, into a package where they can
 * be rewritten. All names here are internal names.
 */
public final class JdkCopies {

    public static final String PREFIX = "racecopy/";

    private static final String CONCURRENT = "java/util/concurrent/";

    private static final Set<String> LOCKS = inConcurrent(
            "locks/ReentrantLock", "locks/ReentrantReadWriteLock", "CountDownLatch", "Semaphore", "CyclicBarrier");

    private static final Set<String> SYNCHRONIZERS = inConcurrent("locks/StampedLock", "Phaser", "Exchanger");

    private static final Set<String> QUEUES = inConcurrent(
            "ArrayBlockingQueue",
            "LinkedBlockingQueue",
            "LinkedBlockingDeque",
            "PriorityBlockingQueue",
            "DelayQueue",
            "SynchronousQueue",
            "LinkedTransferQueue");

    private static final Set<String> EXECUTORS = inConcurrent(
            "AbstractExecutorService",
            "ThreadPoolExecutor",
            "ScheduledThreadPoolExecutor",
            "RejectedExecutionHandler",
            "ExecutorCompletionService",
            "Executors",
            "FutureTask",
            "CompletableFuture",
            "CompletionStage");

    private static final Set<String> HELPERS = Set.of(CONCURRENT + "Helpers", "jdk/internal/invoke/MhUtil");

    private static final Pattern COLLECTIONS = Pattern.compile("java/util/(Abstract(Map|List|SequentialList)"
            + "|(Tree|(Linked|Identity)?Hash)(Map|Set)|ArrayList|LinkedList|ArrayDeque|PriorityQueue"
            + "|concurrent/(ConcurrentLinked(Queue|Deque)|CopyOnWriteArray(List|Set)))");

    private JdkCopies() {}

    private static Set<String> inConcurrent(String... names) {
        return Arrays.stream(names).map(CONCURRENT::concat).collect(Collectors.toUnmodifiableSet());
    }

    /** How the copy of this JDK class is treated, or null if it is not copied. */
    public static @Nullable Origin originOf(String name) {
        String outer = outermost(name);
        if (EXECUTORS.contains(outer)) {
            return Origin.JDK_UNDER_TEST;
        }
        boolean library = LOCKS.contains(outer)
                || SYNCHRONIZERS.contains(outer)
                || QUEUES.contains(outer)
                || HELPERS.contains(outer);
        return library ? Origin.JDK_LIBRARY : null;
    }

    /** Whether this collection is copied in a test that injects faults, so that its own allocations can fail. */
    public static boolean isCopiedForFaults(String name) {
        return COLLECTIONS.matcher(outermost(name)).matches();
    }

    static ReceiverKind kindOf(String name) {
        String outer = outermost(name);
        if (LOCKS.contains(outer)) {
            return ReceiverKind.MODELLED;
        }
        if (SYNCHRONIZERS.contains(outer)) {
            return ReceiverKind.SYNCHRONIZER;
        }
        return QUEUES.contains(outer) ? ReceiverKind.SAFE_COLLECTION : ReceiverKind.OTHER;
    }

    /** The name of the class that a copy was made from; any other name is returned as it is. */
    public static String original(String name) {
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
    }

    public static String outermost(String name) {
        int nested = name.indexOf('$');
        return nested < 0 ? name : name.substring(0, nested);
    }
}
