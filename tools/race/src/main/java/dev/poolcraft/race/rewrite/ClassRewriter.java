package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites one class. No change adds a branch to a method, so the compiler's stack map frames stay valid. */
record ClassRewriter(ClassNode type, Origin origin, ClassSource source, Program program) {

    private static final String HASH_FIELD = "race$hash";

    byte[] rewrite() {
        MethodReferences.expand(type);
        // Older class files cannot name a class as a constant.
        type.version = (type.version & 0xFFFF) < Opcodes.V1_5 ? Opcodes.V1_5 : type.version;
        if (needsInitialiser()) {
            type.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null).visitInsn(Opcodes.RETURN);
        }
        type.superName = Renames.instantiated(type.superName);
        for (MethodNode method : List.copyOf(type.methods)) {
            if (method.instructions.size() > 0) {
                new MethodRewriter(this, method).rewrite();
            }
        }
        RecordEquals.expand(type);
        if (needsStableHash()) {
            addStableHash();
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** A scenario's static fields are its own business, and the JDK's locks and queues have none that change. */
    boolean resetsStatics() {
        return origin == Origin.UNDER_TEST || origin == Origin.JDK_UNDER_TEST;
    }

    /** The snapshot of a class's static fields is taken at the end of its initialiser. */
    private boolean needsInitialiser() {
        int kind = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
        return resetsStatics()
                && type.fields.stream().anyMatch(field -> (field.access & kind) == Opcodes.ACC_STATIC)
                && type.methods.stream().noneMatch(method -> method.name.equals("<clinit>"));
    }

    private boolean needsStableHash() {
        return (type.access & Opcodes.ACC_INTERFACE) == 0
                && type.methods.stream()
                        .noneMatch(method -> method.name.equals("hashCode") && method.desc.equals("()I"))
                && source.passesOnIdentityHash(type.superName);
    }

    /** Without this, a hash set of workers would be walked in a different order in each run. */
    private void addStableHash() {
        int hidden = Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;
        type.fields.add(new FieldNode(hidden, HASH_FIELD, "I", null, null));
        MethodNode hashCode = new MethodNode(Opcodes.ACC_PUBLIC, "hashCode", "()I", null, null);
        hashCode.visitVarInsn(Opcodes.ALOAD, 0);
        hashCode.visitInsn(Opcodes.DUP);
        hashCode.visitFieldInsn(Opcodes.GETFIELD, type.name, HASH_FIELD, "I");
        hashCode.instructions.add(Code.call(Hooks.class, "stableHash"));
        hashCode.visitInsn(Opcodes.DUP_X1);
        hashCode.visitFieldInsn(Opcodes.PUTFIELD, type.name, HASH_FIELD, "I");
        hashCode.visitInsn(Opcodes.IRETURN);
        type.methods.add(hashCode);
    }
}
