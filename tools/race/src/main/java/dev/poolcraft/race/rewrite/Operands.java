package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.CallHooks;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.VarInsnNode;

/** An instruction's operands, moved from the stack to spare local variables so that hooks can see them. */
final class Operands {

    private final Type[] types;
    private final int[] slots;
    private final int tokenSlot;

    Operands(int firstSpareSlot, Type... types) {
        this.types = types;
        this.slots = new int[types.length];
        this.tokenSlot = firstSpareSlot;
        int slot = firstSpareSlot + 1;
        for (int i = 0; i < types.length; i++) {
            slots[i] = slot;
            slot += types[i].getSize();
        }
    }

    int count() {
        return types.length;
    }

    Type type(int operand) {
        return types[operand];
    }

    AbstractInsnNode load(int operand) {
        return new VarInsnNode(types[operand].getOpcode(Opcodes.ILOAD), slots[operand]);
    }

    /** Takes them all off the stack, runs {@code hook}, and puts them back. */
    InsnList around(InsnList hook) {
        InsnList code = new InsnList();
        for (int i = types.length - 1; i >= 0; i--) {
            code.add(new VarInsnNode(types[i].getOpcode(Opcodes.ISTORE), slots[i]));
        }
        code.add(hook);
        for (int i = 0; i < types.length; i++) {
            code.add(load(i));
        }
        return code;
    }

    /** Keeps what the hook before the instruction returned. */
    AbstractInsnNode keepToken() {
        return new VarInsnNode(Opcodes.ASTORE, tokenSlot);
    }

    /** Calls the hook after the instruction with a copy of its result, which is on the stack. */
    InsnList reportResult(Type result) {
        return report(result, Code.copy(result));
    }

    /** Calls the hook after the instruction with its last operand: the value that it wrote. */
    InsnList reportWritten() {
        return report(types[types.length - 1], load(types.length - 1));
    }

    private InsnList report(Type type, AbstractInsnNode pushValue) {
        InsnList code = switch (type.getSort()) {
            case Type.VOID -> Code.of(Code.op(Opcodes.ACONST_NULL));
            case Type.OBJECT, Type.ARRAY, Type.LONG -> Code.of(pushValue);
            case Type.FLOAT -> Code.of(pushValue, Code.op(Opcodes.F2L));
            case Type.DOUBLE -> Code.of(pushValue, Code.op(Opcodes.D2L));
            default -> Code.of(pushValue, Code.op(Opcodes.I2L));
        };
        boolean object = Code.isReference(type) || type.getSort() == Type.VOID;
        code.add(new VarInsnNode(Opcodes.ALOAD, tokenSlot));
        code.add(Code.call(CallHooks.class, object ? "after" : "afterNumber"));
        return code;
    }
}
