package dev.poolcraft.race.model;

import java.lang.invoke.VarHandle;
import java.util.concurrent.ForkJoinTask;
import java.util.regex.Pattern;

/** What kind of object a call is made on. A call through an interface does not tell until it runs. */
enum ReceiverKind {
    /** Rewritten code, which has steps of its own, or something that threads do not share. */
    OTHER,
    /** A thread, lock, latch or condition: the model records its effects itself. */
    MODELLED,
    ATOMIC,
    ATOMIC_ARRAY,
    /** A {@code VarHandle} or field updater. */
    HANDLE,
    SAFE_COLLECTION,
    PLAIN_COLLECTION,
    /** An iterator or other view of a plain collection, which is as safe as whatever it was got from. */
    VIEW,
    /** Another JDK object that is not thread-safe, such as a {@code SimpleDateFormat}. */
    PLAIN_OBJECT,
    /** A {@code StampedLock}, {@code Phaser}, {@code Exchanger} or fork-join task: any call may order others. */
    SYNCHRONIZER,
    /** Would block or run tasks out of the scheduler's sight. */
    UNMODELLED;

    private static final Pattern SAFE = Pattern.compile("java/util/(concurrent/(Concurrent|CopyOnWrite).*"
            + "|Collections\\$(Synchronized|SetFromMap).*|Vector|Hashtable)");
    private static final Pattern PLAIN = Pattern.compile(
            "java/util/(ArrayList|LinkedList|ArrayDeque|PriorityQueue|(Enum|Tree|(Linked|Identity|Weak)?Hash)(Map|Set))");
    private static final Pattern NOT_THREAD_SAFE = Pattern.compile("java/lang/StringBuilder|java/text/\\w*Format"
            + "|java/security/MessageDigest|java/util/(BitSet|Calendar|Date|Formatter|Scanner|SplittableRandom"
            + "|StringJoiner|\\w+SummaryStatistics|regex/Matcher|zip/(CRC32C?|Adler32))");

    /** A thread that is not the model's was made by a class that is not rewritten. */
    private static final Pattern BLOCKING =
            Pattern.compile("java/util/concurrent/ForkJoinPool|java/util/Timer|java/lang/Thread");

    private static final ClassValue<ReceiverKind> KINDS = new ClassValue<>() {
        @Override
        protected ReceiverKind computeValue(Class<?> type) {
            ReceiverKind own = ofExactly(type);
            return own != OTHER || type.getSuperclass() == null ? own : get(type.getSuperclass());
        }
    };

    boolean isCollection() {
        return this == SAFE_COLLECTION || this == PLAIN_COLLECTION || this == VIEW;
    }

    static ReceiverKind of(Object object) {
        return KINDS.get(object.getClass());
    }

    private static ReceiverKind ofExactly(Class<?> type) {
        String name = type.getName().replace('.', '/');
        String original = JdkCopies.original(name);
        if (type == ModelThread.class
                || type == ModelSynchronizer.class
                || type == ModelCondition.class
                || type == ModelCommonPool.class) {
            return MODELLED;
        }
        if (!original.equals(name) && JdkCopies.originOf(original) != null) {
            return JdkCopies.kindOf(original);
        }
        if (type == ForkJoinTask.class) {
            return SYNCHRONIZER;
        }
        if (type == VarHandle.class) {
            return HANDLE;
        }
        if (name.startsWith("java/util/concurrent/atomic/")) {
            return name.contains("FieldUpdater") ? HANDLE : name.endsWith("Array") ? ATOMIC_ARRAY : ATOMIC;
        }
        if (SAFE.matcher(original).matches()) {
            return SAFE_COLLECTION;
        }
        if (PLAIN.matcher(original).matches()) {
            return PLAIN_COLLECTION;
        }
        if (PLAIN.matcher(JdkCopies.outermost(original)).matches()) {
            return VIEW;
        }
        if (NOT_THREAD_SAFE.matcher(name).matches()) {
            return PLAIN_OBJECT;
        }
        return BLOCKING.matcher(name).matches() || JdkCopies.originOf(name) != null ? UNMODELLED : OTHER;
    }
}
