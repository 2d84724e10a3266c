package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.ClassSnapshot;
import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.model.MonitorCalls;
import dev.poolcraft.race.run.Discarded;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds what surrounds a whole method body: its monitor, and the hooks on the way in and out. */
record BodyWrapper(MethodRewriter rewriter, MethodNode method) {

    void rewrite() {
        if (!method.tryCatchBlocks.isEmpty() && !method.name.equals("<init>")) {
            letDiscardedPass();
        }
        if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
            modelSynchronizedMethod();
        }
        if (method.name.equals("<clinit>")) {
            watchInitialiser();
        } else if (method.name.equals("toString") && !isStatic()) {
            wrap(Code.of(Code.call(Hooks.class, "mute")), () -> Code.of(Code.call(Hooks.class, "unmute")));
        }
    }

    /** A discarded worker must not run its exit code: the next run has begun. */
    private void letDiscardedPass() {
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        method.instructions.insert(start);
        method.instructions.add(Code.of(handler, handlerFrame(), Code.op(Opcodes.ATHROW)));
        method.tryCatchBlocks.add(
                0, new TryCatchBlockNode(start, handler, handler, Type.getInternalName(Discarded.class)));
    }

    private void modelSynchronizedMethod() {
        method.access &= ~Opcodes.ACC_SYNCHRONIZED;
        Supplier<AbstractInsnNode> lock = () -> isStatic() ? ownClass() : new VarInsnNode(Opcodes.ALOAD, 0);
        InsnList enter = Code.of(lock.get());
        enter.add(rewriter.enterMonitor(isStatic() ? "class" : "this"));
        wrap(enter, () -> Code.of(lock.get(), Code.call(MonitorCalls.class, "exit")));
    }

    private void watchInitialiser() {
        if (rewriter.owner.resetsStatics()) {
            // Only where it returns: the fields of a class whose initialiser has thrown cannot be read.
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction.getOpcode() == Opcodes.RETURN) {
                    method.instructions.insertBefore(
                            instruction, Code.of(ownClass(), Code.call(ClassSnapshot.class, "initialised")));
                }
            }
        }
        wrap(
                Code.of(Code.call(ClassSnapshot.class, "initialiserBegins")),
                () -> Code.of(Code.call(ClassSnapshot.class, "initialiserEnds")));
    }

    /** Makes the body {@code prologue; try { body } finally { epilogue }}. */
    private void wrap(InsnList prologue, Supplier<InsnList> epilogue) {
        LabelNode entry = new LabelNode();
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        int firstLine = 0;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
                method.instructions.insertBefore(instruction, epilogue.get());
            } else if (firstLine == 0 && instruction instanceof LineNumberNode number) {
                firstLine = number.line;
            }
        }
        prologue.insert(Code.of(entry, new LineNumberNode(firstLine, entry)));
        prologue.add(start);
        method.instructions.insert(prologue);
        method.instructions.add(Code.of(handler, handlerFrame()));
        method.instructions.add(epilogue.get());
        method.instructions.add(Code.op(Opcodes.ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private FrameNode handlerFrame() {
        Object[] locals = isStatic() ? new Object[0] : new Object[] {rewriter.owner.type().name};
        return new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
    }

    private AbstractInsnNode ownClass() {
        return Code.constant(Type.getObjectType(rewriter.owner.type().name));
    }

    private boolean isStatic() {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }
}
