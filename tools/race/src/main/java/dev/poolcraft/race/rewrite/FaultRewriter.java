package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.FaultHooks;
import dev.poolcraft.race.run.Origin;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Puts a hook at each instruction that allocates, and before the JDK's calls that are known to. */
record FaultRewriter(MethodRewriter method) {

    private static final Set<Integer> NEW_ARRAYS = Set.of(Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY);

    private static final Pattern CACHED_BOXING =
            Pattern.compile("java/lang/(Integer|Long|Short|Character)\\.valueOf\\([IJSC]\\).*");

    private static final Pattern ALLOCATES = Pattern.compile(String.join(
            "|",
            ".*\\.(clone|toString|stream)\\(\\).*",
            "java/lang/Thread\\.start\\(.*",
            "java/lang/(Float|Double|String)\\.(valueOf|format|join)\\(.*",
            "java/lang/reflect/Array\\.newInstance\\(.*",
            "java/util/Arrays\\.(copyOf|copyOfRange|asList|stream|toString)\\(.*",
            "java/util/(List|Set|Map|Optional|stream/\\w+)\\.(of|copyOf|entry)\\([^)].*",
            "java/util/Collections\\.(unmodifiable|synchronized|singleton|newSet)\\w*\\(.*",
            "java/util/concurrent/ConcurrentHashMap\\.newKeySet\\(.*",
            "java/time/\\w+\\.(of|plus|minus|between|now)\\w*\\(.*"));

    private static final Pattern MAY_ALLOCATE = Pattern.compile(
            "(add|put|offer|compute)\\w*|merge|(listI|i|spli)terator|to(Array|List)|append|concat|formatted|collect");

    void rewrite(AbstractInsnNode instruction) {
        if (instruction.getOpcode() == Opcodes.NEW) {
            // After it, because a stack map frame may name the instruction by the label just before it.
            method.code.insert(instruction, hook("allocate"));
        } else if (NEW_ARRAYS.contains(instruction.getOpcode())
                || (instruction instanceof InvokeDynamicInsnNode dynamic && allocates(dynamic))) {
            method.code.insertBefore(instruction, hook("allocate"));
        } else if (instruction instanceof MethodInsnNode call && !call.name.equals("<init>")) {
            method.code.insertBefore(call, before(call));
        }
    }

    /** A lambda that captures nothing is made only once. */
    private static boolean allocates(InvokeDynamicInsnNode dynamic) {
        return dynamic.bsm.getOwner().endsWith("StringConcatFactory")
                || (dynamic.bsm.getOwner().endsWith("LambdaMetafactory") && !dynamic.desc.startsWith("()"));
    }

    private InsnList before(MethodInsnNode call) {
        String declarer = method.owner.source().ownerOfMethod(call.owner, call.name, call.desc);
        String signature = declarer + "." + call.name + call.desc;
        if (CACHED_BOXING.matcher(signature).matches()) {
            InsnList copy = call.desc.startsWith("(J")
                    ? Code.of(Code.op(Opcodes.DUP2))
                    : Code.of(Code.op(Opcodes.DUP), Code.op(Opcodes.I2L));
            copy.add(hook("box"));
            return copy;
        }
        if (ALLOCATES.matcher(signature).matches() || signature.contains("ThreadContainer.start(")) {
            return hook("allocate");
        }
        if (call.getOpcode() == Opcodes.INVOKESTATIC
                || !MAY_ALLOCATE.matcher(call.name).matches()) {
            return new InsnList();
        }
        Operands operands = method.receiverAndArguments(call);
        InsnList check = Code.of(operands.load(0));
        check.add(hook("call"));
        return operands.around(check);
    }

    private InsnList hook(String name) {
        return Code.of(
                Code.constant(method.owner.origin() == Origin.JDK_LIBRARY ? 1 : 0), Code.call(FaultHooks.class, name));
    }
}
