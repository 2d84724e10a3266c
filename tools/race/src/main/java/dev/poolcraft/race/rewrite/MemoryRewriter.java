package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Operation;
import dev.poolcraft.race.run.Origin;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;

/** Puts hooks round the instructions that read and write fields and array elements. */
record MemoryRewriter(MethodRewriter method) {

    /** In the order of the opcodes that load and store them. */
    private static final List<Type> ELEMENTS = List.of(
            Type.INT_TYPE,
            Type.LONG_TYPE,
            Type.FLOAT_TYPE,
            Type.DOUBLE_TYPE,
            Code.OBJECT,
            Type.BYTE_TYPE,
            Type.CHAR_TYPE,
            Type.SHORT_TYPE);

    void rewrite(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode access) {
            field(access);
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            element(instruction, ELEMENTS.get(opcode - Opcodes.IALOAD), false);
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            element(instruction, ELEMENTS.get(opcode - Opcodes.IASTORE), true);
        }
    }

    private void field(FieldInsnNode access) {
        ClassSource source = method.owner.source();
        String declarer = source.ownerOfField(access.owner, access.name);
        FieldNode field = source.field(declarer, access.name).orElse(null);
        if (field == null || (field.access & (Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC)) != 0) {
            return;
        }
        boolean isVolatile = (field.access & Opcodes.ACC_VOLATILE) != 0;
        if (!isVolatile && (inScenario() || source.originOf(declarer) == Origin.SCENARIO)) {
            return;
        }
        boolean writes = access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC;
        boolean isStatic = (field.access & Opcodes.ACC_STATIC) != 0;
        Type value = Type.getType(access.desc);
        Operands operands = operands(isStatic ? List.of() : List.of(Code.OBJECT), value, writes);
        InsnList hook = Code.of(isStatic ? Code.op(Opcodes.ACONST_NULL) : operands.load(0));
        if (!isVolatile) {
            hook.add(written(operands, value, writes));
        }
        // Error Prone's mark for a field that is initialised lazily, in a race that its author has thought through.
        boolean deliberate = Origins.has(field.visibleAnnotations, "/LazyInit;");
        hook.add(
                site(deliberate ? Origin.JDK_UNDER_TEST : method.owner.origin(), declarer, access.name, value, writes));
        hook.add(Code.call(Hooks.class, isVolatile ? "volatileField" : "plainField"));
        weave(access, operands, hook, value, writes);
    }

    private void element(AbstractInsnNode access, Type value, boolean writes) {
        int arrayDepth = writes ? 2 : 1;
        if (inScenario() || method.names.isCompilersArray(access, arrayDepth)) {
            return;
        }
        Operands operands = operands(List.of(Code.OBJECT, Type.INT_TYPE), value, writes);
        String name = method.names.of(access, arrayDepth).orElse("array") + "[]";
        InsnList hook = Code.of(
                operands.load(0),
                operands.load(1),
                written(operands, value, writes),
                site(method.owner.origin(), method.owner.type().name, name, value, writes),
                Code.call(Hooks.class, "element"));
        weave(access, operands, hook, value, writes);
    }

    private boolean inScenario() {
        return method.owner.origin() == Origin.SCENARIO;
    }

    private Operands operands(List<Type> location, Type value, boolean writes) {
        Stream<Type> all = writes ? Stream.concat(location.stream(), Stream.of(value)) : location.stream();
        return method.operands(all.toArray(Type[]::new));
    }

    /** Pushes null exactly when the instruction writes null. */
    private static AbstractInsnNode written(Operands operands, Type value, boolean writes) {
        return writes && Code.isReference(value) ? operands.load(operands.count() - 1) : Code.constant("");
    }

    private AbstractInsnNode site(Origin origin, String declarer, String name, Type value, boolean writes) {
        Operation operation = Operation.access(name, writes);
        return method.site(origin, declarer, name, operation, writes ? Access.WRITE : Access.READ, value);
    }

    private void weave(AbstractInsnNode access, Operands operands, InsnList hook, Type value, boolean writes) {
        hook.add(operands.keepToken());
        method.code.insertBefore(access, operands.around(hook));
        method.code.insert(access, writes ? operands.reportWritten() : operands.reportResult(value));
    }
}
