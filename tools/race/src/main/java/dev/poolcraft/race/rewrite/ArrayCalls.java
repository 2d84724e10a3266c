package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Operation;
import java.util.Optional;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;

/** Shows the explorer the elements that the JDK reads or writes when it copies or fills an array. */
record ArrayCalls(MethodRewriter method) {

    void rewrite(MethodInsnNode call) {
        boolean clones = call.owner.startsWith("[") && call.name.equals("clone");
        // An enum's values() copies an array that never changes. The JDK caches the result for EnumMap and valueOf,
        // so a step there would be taken by one run only.
        if (clones && method.names.of(call, 0).equals(Optional.of("$VALUES"))) {
            return;
        }
        Type[] types = clones ? new Type[] {Type.getType(call.owner)} : Type.getArgumentTypes(call.desc);
        Operands in = method.operands(types);
        Supplier<InsnList> all = () -> Code.of(Code.constant(0), Code.constant(Integer.MAX_VALUE));
        Supplier<InsnList> fromTo = () -> Code.of(in.load(1), in.load(2), in.load(1), Code.op(Opcodes.ISUB));
        InsnList hooks = switch (clones ? "clone" : call.owner + "." + call.name) {
            case "clone" -> access(call, in, 0, all.get(), false);
            case "java/util/Arrays.copyOf" -> access(call, in, 0, Code.of(Code.constant(0), in.load(1)), false);
            case "java/util/Arrays.copyOfRange" -> access(call, in, 0, fromTo.get(), false);
            case "java/util/Arrays.fill" -> access(call, in, 0, (types.length == 2 ? all : fromTo).get(), true);
            case "java/lang/System.arraycopy" -> {
                InsnList both = access(call, in, 0, Code.of(in.load(1), in.load(4)), false);
                both.add(access(call, in, 2, Code.of(in.load(3), in.load(4)), true));
                yield both;
            }
            default -> null;
        };
        if (hooks != null) {
            method.code.insertBefore(call, in.around(hooks));
        }
    }

    /** {@code range} pushes the first index and the count. */
    private InsnList access(MethodInsnNode call, Operands in, int array, InsnList range, boolean writes) {
        String name = method.names.of(call, in.count() - 1 - array).orElse("array") + "[]";
        Operation operation = Operation.access(name, writes);
        Access access = writes ? Access.WRITE : Access.READ;
        InsnList hook = Code.of(in.load(array));
        hook.add(range);
        hook.add(method.site(method.owner.type().name, name, operation, access, Type.VOID_TYPE));
        hook.add(Code.call(Hooks.class, "elements"));
        return hook;
    }
}
