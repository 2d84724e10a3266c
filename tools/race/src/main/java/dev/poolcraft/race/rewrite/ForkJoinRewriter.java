package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.ForkJoinCalls;
import dev.poolcraft.race.model.ParallelStream;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Hands parallel streams, and waits for fork-join tasks, to their models. */
record ForkJoinRewriter(MethodRewriter method) {

    private static final String FORK_JOIN_TASK = "java/util/concurrent/ForkJoinTask";
    private static final Set<String> FORK_JOIN_TASKS =
            Set.of("java/util/concurrent/RecursiveTask", "java/util/concurrent/RecursiveAction");
    private static final Set<String> FUTURE_WAITS = Set.of("get", "join", "quietlyJoin");

    /** A recursive task inherits the methods that matter. */
    static String declarerFor(String declarer) {
        return FORK_JOIN_TASKS.contains(declarer) ? FORK_JOIN_TASK : declarer;
    }

    void rewrite(MethodInsnNode call, String declarer) {
        modelParallelStream(call);
        awaitForkedTask(call, declarer);
    }

    private void modelParallelStream(MethodInsnNode call) {
        Type result = Type.getReturnType(call.desc);
        if ((call.name.startsWith("parallel") || call.owner.equals("java/util/stream/StreamSupport"))
                && result.getDescriptor().startsWith("Ljava/util/stream/")) {
            method.code.insert(
                    call,
                    Code.of(
                            Code.call(ParallelStream.class, "of"),
                            new TypeInsnNode(Opcodes.CHECKCAST, result.getInternalName())));
        }
    }

    private void awaitForkedTask(MethodInsnNode call, String declarer) {
        boolean mayBeForked = declarer.equals(FORK_JOIN_TASK) || declarer.equals("java/util/concurrent/Future");
        if (!mayBeForked || !FUTURE_WAITS.contains(call.name)) {
            return;
        }
        if (Type.getArgumentCount(call.desc) == 0) {
            String hook = call.name.equals("get") ? "beforeGet" : "beforeJoin";
            method.code.insertBefore(call, Code.of(Code.op(Opcodes.DUP), Code.call(ForkJoinCalls.class, hook)));
        } else if (call.name.equals("get")) {
            Operands operands = method.receiverAndArguments(call);
            InsnList hook = Code.of(operands.load(0), operands.load(1), operands.load(2));
            hook.add(Code.call(ForkJoinCalls.class, "beforeTimedGet"));
            method.code.insertBefore(call, operands.around(hook));
        }
    }
}
