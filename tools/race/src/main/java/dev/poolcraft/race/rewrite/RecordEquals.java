package dev.poolcraft.race.rewrite;

import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes out a record's implicit {@code equals}. The JDK builds it from method handles, which are slow until the
 * optimising compiler gets to them, and an invariant may compare two records at every step.
 */
final class RecordEquals {
    private static final Method OBJECTS_EQUALS = Method.getMethod("boolean equals(Object, Object)");

    private RecordEquals() {}

    static void expand(ClassNode type) {
        for (MethodNode method : List.copyOf(type.methods)) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode call
                        && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
                        && call.name.equals("equals")) {
                    method.instructions.set(call, addComparison(type, call));
                    return;
                }
            }
        }
    }

    private static MethodInsnNode addComparison(ClassNode type, InvokeDynamicInsnNode call) {
        SyntheticMethod code = SyntheticMethod.addTo(type, "equals", call.desc, call);
        Type own = Type.getObjectType(type.name);
        Label differ = new Label();
        code.loadArg(1);
        code.instanceOf(own);
        code.ifZCmp(GeneratorAdapter.EQ, differ);
        // The bootstrap's arguments are the class, the components' names, and then a getter for each.
        for (int i = 2; i < call.bsmArgs.length; i++) {
            Handle getter = (Handle) call.bsmArgs[i];
            Type component = Type.getType(getter.getDesc());
            for (int side = 0; side < 2; side++) {
                code.loadArg(side);
                code.checkCast(own);
                code.getField(own, getter.getName(), component);
                // Boxes compare floating-point numbers as a record does: NaN equals itself, and 0.0 is not -0.0.
                code.valueOf(component);
            }
            code.invokeStatic(Type.getType(Objects.class), OBJECTS_EQUALS);
            code.ifZCmp(GeneratorAdapter.EQ, differ);
        }
        code.push(true);
        code.returnValue();
        code.returnFalseAt(differ);
        return code.call();
    }
}
