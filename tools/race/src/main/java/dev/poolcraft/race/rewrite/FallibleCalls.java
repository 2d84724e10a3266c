package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.CallHooks;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Lets the schedule make a weak compare-and-set or a {@code tryLock} return false. That takes a branch, so the call
 * moves into a small method of its own, whose one stack map frame is easy to write.
 */
final class FallibleCalls {

    private static final Set<String> WEAK_OWNERS = Set.of("java/util/concurrent/atomic/", "java/lang/invoke/VarHandle");

    private FallibleCalls() {}

    static void rewrite(MethodRewriter method, MethodInsnNode call, String declarer) {
        if (mayFail(call, declarer)) {
            method.code.set(call, bridge(method.owner.type(), call));
        }
    }

    private static boolean mayFail(MethodInsnNode call, String declarer) {
        if (call.getOpcode() == Opcodes.INVOKESTATIC || call.getOpcode() == Opcodes.INVOKESPECIAL) {
            return false;
        }
        return call.name.equals("tryLock")
                ? call.desc.equals("()Z") && declarer.contains("java/util/concurrent/locks/")
                : call.name.startsWith("weakCompareAndSet")
                        && WEAK_OWNERS.stream().anyMatch(declarer::startsWith);
    }

    /** Adds {@code static boolean m(receiver, arguments) { return !fails(receiver) && call; }} and returns its call. */
    private static MethodInsnNode bridge(ClassNode type, MethodInsnNode call) {
        SyntheticMethod bridge =
                SyntheticMethod.addTo(type, call.name, "(L" + call.owner + ";" + call.desc.substring(1), call);
        Label failed = new Label();
        bridge.loadArg(0);
        Code.call(CallHooks.class, call.name.equals("tryLock") ? "tryLockFails" : "weakCompareAndSetFails")
                .accept(bridge);
        bridge.ifZCmp(GeneratorAdapter.NE, failed);
        bridge.loadArgs();
        call.accept(bridge);
        bridge.returnValue();
        bridge.returnFalseAt(failed);
        return bridge.call();
    }
}
