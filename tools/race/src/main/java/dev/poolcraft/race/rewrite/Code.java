package dev.poolcraft.race.rewrite;

import java.lang.reflect.Method;
import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Short ways to write the instructions that get woven in. */
final class Code {

    static final Type OBJECT = Type.getType(Object.class);

    private static final ClassValue<Method[]> METHODS = new ClassValue<>() {
        @Override
        protected Method[] computeValue(Class<?> type) {
            return type.getDeclaredMethods();
        }
    };

    private Code() {}

    static InsnList of(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        Arrays.stream(instructions).forEach(list::add);
        return list;
    }

    /** Calls the one static method of that name. */
    static MethodInsnNode call(Class<?> hooks, String name) {
        return call(Arrays.stream(METHODS.get(hooks))
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow());
    }

    static MethodInsnNode call(Method method) {
        String owner = Type.getInternalName(method.getDeclaringClass());
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, method.getName(), Type.getMethodDescriptor(method));
    }

    static InsnNode op(int opcode) {
        return new InsnNode(opcode);
    }

    /** Copies the value of this type that is on top of the stack. */
    static InsnNode copy(Type type) {
        return op(type.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
    }

    static LdcInsnNode constant(Object value) {
        return new LdcInsnNode(value);
    }

    static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }
}
