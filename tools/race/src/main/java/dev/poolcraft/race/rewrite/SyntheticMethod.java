package dev.poolcraft.race.rewrite;

import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A private static method that is added to a class. By its name, reports treat it as one of the compiler's lambdas. */
final class SyntheticMethod extends GeneratorAdapter {

    private final Handle handle;

    private SyntheticMethod(ClassNode type, MethodNode method) {
        super(Opcodes.ASM9, method, method.access, method.name, method.desc);
        boolean inInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
        this.handle = new Handle(Opcodes.H_INVOKESTATIC, type.name, method.name, method.desc, inInterface);
    }

    /** Adds an empty one, on the line of the instruction that it serves. */
    static SyntheticMethod addTo(ClassNode type, String purpose, String descriptor, AbstractInsnNode served) {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodNode node =
                new MethodNode(access, "lambda$" + purpose + "$" + type.methods.size(), descriptor, null, null);
        type.methods.add(node);
        SyntheticMethod method = new SyntheticMethod(type, node);
        for (AbstractInsnNode earlier = served; earlier != null; earlier = earlier.getPrevious()) {
            if (earlier instanceof LineNumberNode number) {
                method.visitLineNumber(number.line, method.mark());
                break;
            }
        }
        return method;
    }

    /** Ends the method with a label at which it returns false. That needs no variable, so its frame is empty. */
    void returnFalseAt(Label label) {
        mark(label);
        mv.visitFrame(Opcodes.F_NEW, 0, new Object[0], 0, new Object[0]);
        push(false);
        returnValue();
    }

    Handle handle() {
        return handle;
    }

    MethodInsnNode call() {
        return new MethodInsnNode(
                Opcodes.INVOKESTATIC, handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface());
    }
}
