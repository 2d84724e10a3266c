package dev.poolcraft.race.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns each method reference into the lambda that it abbreviates, so that its call is rewritten like any other. */
final class MethodReferences {

    private MethodReferences() {}

    static void expand(ClassNode type) {
        for (MethodNode method : List.copyOf(type.methods)) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode lambda
                        && lambda.bsm.getName().equals("metafactory")
                        && lambda.bsmArgs[1] instanceof Handle target
                        && !target.getName().startsWith("lambda$")
                        && target.getTag() != Opcodes.H_INVOKESPECIAL) {
                    lambda.bsmArgs[1] = addLambda(type, lambda, target);
                }
            }
        }
    }

    private static Handle addLambda(ClassNode type, InvokeDynamicInsnNode reference, Handle target) {
        Type[] captured = Type.getArgumentTypes(reference.desc);
        Type owner = Type.getObjectType(target.getOwner());
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
            // A captured receiver must be declared with exactly the type that it is captured as.
            parameters.add(0, captured.length > 0 ? captured[0] : owner);
        }
        Type result = constructs ? owner : Type.getReturnType(target.getDesc());
        String descriptor = Type.getMethodDescriptor(result, parameters.toArray(Type[]::new));
        SyntheticMethod lambda = SyntheticMethod.addTo(type, "reference", descriptor, reference);
        if (constructs) {
            lambda.newInstance(owner);
            lambda.dup();
        }
        lambda.loadArgs();
        lambda.visitMethodInsn(
                opcodeOf(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        lambda.returnValue();
        // The method is analysed before it is written, so it needs a bound on its stack: two slots for each value.
        lambda.visitMaxs(2 * parameters.size() + 2, 0);
        return lambda.handle();
    }

    private static int opcodeOf(Handle target) {
        return switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
        };
    }
}
