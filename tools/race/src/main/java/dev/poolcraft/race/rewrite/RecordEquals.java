package dev.poolcraft.race.rewrite;

import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes out a record's implicit {@code equals}. The JDK builds it from method handles, which are slow until the
 * optimising compiler gets to them, and an invariant may compare two records at every step.
 */
final class RecordEquals {
    /** Reports treat it as they do the compiler's lambdas. */
    private static final String NAME = "lambda$equals$record";

    private static final Method OBJECTS_EQUALS = Method.getMethod("boolean equals(Object, Object)");

    private RecordEquals() {}

    static void expand(ClassNode type) {
        for (MethodNode method : type.methods) {
            int line = 0;
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode number) {
                    line = number.line;
                } else if (instruction instanceof InvokeDynamicInsnNode call
                        && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
                        && call.name.equals("equals")) {
                    method.instructions.set(call, new MethodInsnNode(Opcodes.INVOKESTATIC, type.name, NAME, call.desc));
                    type.methods.add(comparison(type, call, line));
                    return;
                }
            }
        }
    }

    private static MethodNode comparison(ClassNode type, InvokeDynamicInsnNode call, int line) {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodNode method = new MethodNode(access, NAME, call.desc, null, null);
        GeneratorAdapter code = new GeneratorAdapter(method, access, NAME, call.desc);
        Type own = Type.getObjectType(type.name);
        Label differ = new Label();
        code.visitLineNumber(line, code.mark());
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
        code.mark(differ);
        method.visitFrame(Opcodes.F_NEW, 2, new Object[] {type.name, Code.OBJECT.getInternalName()}, 0, new Object[0]);
        code.push(false);
        code.returnValue();
        return method;
    }
}
