package dev.poolcraft.race.run;

import dev.poolcraft.race.trace.Action;

/**
 * What an instruction does, as a trace tells it.
 *
 * @param target what the code calls the thing that it uses, such as "count" or "queue"
 * @param words such as "reads count" or "queue.offer"
 */
public record Operation(Action action, String target, String words) {

    static final Operation NONE = new Operation(Action.OTHER_CALL, "", "");

    public static Operation access(String target, boolean writes) {
        return writes
                ? new Operation(Action.WRITE, target, "writes " + target)
                : new Operation(Action.READ, target, "reads " + target);
    }

    public static Operation enterMonitor(String target) {
        return new Operation(Action.ENTER_MONITOR, target, "synchronized (" + target + ")");
    }

    /** The result of a call that has one tells more than the method's name does. */
    public static Operation call(String receiver, String method, boolean hasResult) {
        Action action = hasResult ? Action.OTHER_CALL : actionOf(method);
        return receiver.equals("this")
                ? new Operation(action, method, method)
                : new Operation(action, receiver, receiver + "." + method);
    }

    private static Action actionOf(String method) {
        return switch (method) {
            case "lock" -> Action.LOCK;
            case "lockInterruptibly", "unlock", "acquire", "release" -> Action.ACQUIRE_OR_RELEASE;
            case "signal", "signalAll", "notify", "notifyAll", "unpark", "interrupt" -> Action.WAKE_ANOTHER;
            default -> Action.OTHER_CALL;
        };
    }
}
