package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.ForkJoinCalls;
import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.model.JdkInternals;
import dev.poolcraft.race.model.ModelThreadLocal;
import dev.poolcraft.race.model.MonitorCalls;
import dev.poolcraft.race.model.StandsFor;
import dev.poolcraft.race.model.ThreadCalls;
import dev.poolcraft.race.model.TimeCalls;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The model's methods that are called in place of the JDK's, and the calls that have no model. */
final class StandIns {

    private static final Pattern UNMODELLED = Pattern.compile(String.join(
            "|",
            "sun/misc/Unsafe\\..*",
            "java/lang/Thread\\.(ofVirtual|ofPlatform|startVirtualThread|stop)",
            "java/lang/InheritableThreadLocal\\..*",
            "java/lang/Process\\.waitFor",
            "java/util/Arrays\\.parallel(SetAll|Prefix)"));

    /** Keyed by the JDK's class and method name, and the stand-in's own descriptor. */
    private static final Map<String, Method> BY_SIGNATURE = index(
            ThreadCalls.class,
            TimeCalls.class,
            MonitorCalls.class,
            ModelThreadLocal.class,
            ForkJoinCalls.class,
            JdkInternals.class,
            Hooks.class);

    private StandIns() {}

    private static Map<String, Method> index(Class<?>... models) {
        Map<String, Method> index = new HashMap<>();
        for (Method method : Stream.of(models)
                .map(Class::getDeclaredMethods)
                .flatMap(Arrays::stream)
                .toList()) {
            StandsFor jdk = method.getAnnotation(StandsFor.class);
            if (jdk != null) {
                Stream.concat(Stream.of(method.getName()), Stream.of(jdk.also()))
                        .forEach(name -> index.put(
                                Type.getInternalName(jdk.value()) + "." + name + Type.getMethodDescriptor(method),
                                method));
            }
        }
        return index;
    }

    static @Nullable Method find(String declarer, MethodInsnNode call) {
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            return BY_SIGNATURE.get(declarer + "." + call.name + call.desc);
        }
        Method own = onInstance(declarer, call);
        return own != null ? own : onInstance(Code.OBJECT.getInternalName(), call);
    }

    private static @Nullable Method onInstance(String declarer, MethodInsnNode call) {
        return BY_SIGNATURE.get(declarer + "." + call.name + "(L" + declarer + ";" + call.desc.substring(1));
    }

    static boolean isUnmodelled(String declarer, String method) {
        return UNMODELLED.matcher(declarer + "." + method).matches();
    }
}
