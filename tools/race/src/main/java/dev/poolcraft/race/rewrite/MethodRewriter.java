package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.model.MonitorCalls;
import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Operation;
import dev.poolcraft.race.run.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Rewrites one method: hands each instruction to its rewriter, and takes care of monitors, loops and handlers. */
final class MethodRewriter {

    private static final Set<String> CATCHES_ERRORS = Set.of("java/lang/Throwable", "java/lang/Error");

    private static final Set<Integer> COUNTING =
            Set.of(Opcodes.IINC, Opcodes.IADD, Opcodes.ISUB, Opcodes.LADD, Opcodes.LSUB);

    final ClassRewriter owner;
    final InsnList code;
    final OperandNames names;

    private final MethodNode method;
    private final int firstSpareSlot;

    MethodRewriter(ClassRewriter owner, MethodNode method) {
        this.owner = owner;
        this.method = method;
        this.code = method.instructions;
        this.firstSpareSlot = method.maxLocals;
        this.names = new OperandNames(owner.type().name, method, takesSteps());
    }

    boolean takesSteps() {
        return owner.origin() != Origin.JDK_LIBRARY && !method.name.equals("<clinit>");
    }

    void rewrite() {
        if (takesSteps()) {
            new TraceRewriter(this, method).rewrite();
        }
        CallRewriter calls = new CallRewriter(this);
        MemoryRewriter memory = new MemoryRewriter(this);
        boolean mayFail = owner.program().injectsFaults && owner.origin() != Origin.SCENARIO;
        // For each label passed, how many additions and subtractions came before it.
        Map<LabelNode, Integer> passed = new HashMap<>();
        int arithmetic = 0;
        // Until a constructor has called its superclass's, "this" cannot be handed to a hook.
        int constructorsDue = method.name.equals("<init>") ? 1 : 0;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (mayFail) {
                new FaultRewriter(this).rewrite(instruction);
            }
            arithmetic += COUNTING.contains(instruction.getOpcode()) ? 1 : 0;
            if (instruction instanceof LabelNode label) {
                passed.put(label, arithmetic);
            } else if (instruction instanceof JumpInsnNode jump && passed.containsKey(jump.label)) {
                boolean counts = passed.get(jump.label) < arithmetic;
                code.insertBefore(jump, Code.of(Code.constant(counts ? 1 : 0), Code.call(Hooks.class, "loop")));
            } else if (instruction instanceof TypeInsnNode creation && creation.getOpcode() == Opcodes.NEW) {
                creation.desc = Renames.instantiated(creation.desc);
                constructorsDue += constructorsDue > 0 ? 1 : 0;
            } else if (instruction instanceof MethodInsnNode call) {
                constructorsDue -= constructorsDue > 0 && call.name.equals("<init>") ? 1 : 0;
                calls.rewrite(call);
            } else if (instruction.getOpcode() == Opcodes.MONITORENTER) {
                replace(instruction, enterMonitor(names.of(instruction, 0).orElse("...")));
            } else if (instruction.getOpcode() == Opcodes.MONITOREXIT) {
                replace(instruction, Code.of(Code.call(MonitorCalls.class, "exit")));
            } else if (takesSteps() && constructorsDue == 0) {
                memory.rewrite(instruction);
            }
        }
        watchHandlers(CATCHES_ERRORS::contains, Hooks.class);
        new BodyWrapper(this, method).rewrite();
    }

    Operands operands(Type... types) {
        return new Operands(firstSpareSlot, types);
    }

    Operands receiverAndArguments(MethodInsnNode call) {
        return operands(Type.getArgumentTypes("(Ljava/lang/Object;" + call.desc.substring(1)));
    }

    /** Registers a site, and returns the instruction that pushes its number. */
    AbstractInsnNode site(String declarer, String name, Operation operation, Access access, Type value) {
        return site(owner.origin(), declarer, name, operation, access, value);
    }

    AbstractInsnNode site(Origin origin, String declarer, String name, Operation operation, Access access, Type value) {
        char valueType = value.getDescriptor().charAt(0);
        return Code.constant(owner.program().addSite(origin, declarer, name, operation, access, valueType));
    }

    private void replace(AbstractInsnNode instruction, InsnList replacement) {
        code.insertBefore(instruction, replacement);
        code.remove(instruction);
    }

    InsnList enterMonitor(String lock) {
        return Code.of(
                site("", "synchronized", Operation.enterMonitor(lock), Access.UPDATE, Type.VOID_TYPE),
                Code.call(Hooks.class, "step"),
                Code.op(Opcodes.POP),
                Code.call(MonitorCalls.class, "enter"));
    }

    /** Hands each exception that is caught as one of these types to the {@code caught} method of {@code hooks}. */
    void watchHandlers(Predicate<String> types, Class<?> hooks) {
        method.tryCatchBlocks.stream()
                .filter(block -> block.type != null && types.test(block.type))
                .map(block -> block.handler)
                .distinct()
                .forEach(handler -> insertAt(handler, Code.of(Code.op(Opcodes.DUP), Code.call(hooks, "caught"))));
    }

    /** Inserts code where it runs first, at or after the given node. */
    void insertAt(AbstractInsnNode start, InsnList inserted) {
        AbstractInsnNode first = start;
        while (first.getOpcode() < 0) {
            first = first.getNext();
        }
        // Stack map frames know an uninitialised object by the label of its NEW, so nothing may come between the two.
        if (first.getOpcode() == Opcodes.NEW) {
            code.insert(first, inserted);
        } else {
            code.insertBefore(first, inserted);
        }
    }
}
