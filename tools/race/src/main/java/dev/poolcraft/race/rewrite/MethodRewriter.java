package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.model.MonitorCalls;
import dev.poolcraft.race.model.StaticState;
import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Discarded;
import dev.poolcraft.race.run.Operation;
import dev.poolcraft.race.run.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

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

    private InsnList enterMonitor(String lock) {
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

    /** A discarded worker must not run its exit code: the next run has begun. */
    private void letDiscardedPass() {
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        code.insert(start);
        code.add(Code.of(handler, handlerFrame(), Code.op(Opcodes.ATHROW)));
        method.tryCatchBlocks.add(
                0, new TryCatchBlockNode(start, handler, handler, Type.getInternalName(Discarded.class)));
    }

    private FrameNode handlerFrame() {
        Object[] locals = isStatic() ? new Object[0] : new Object[] {owner.type().name};
        return new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
    }

    private void modelSynchronizedMethod() {
        method.access &= ~Opcodes.ACC_SYNCHRONIZED;
        Supplier<AbstractInsnNode> lock = () -> isStatic() ? ownClass() : new VarInsnNode(Opcodes.ALOAD, 0);
        InsnList enter = Code.of(lock.get());
        enter.add(enterMonitor(isStatic() ? "class" : "this"));
        wrap(enter, () -> Code.of(lock.get(), Code.call(MonitorCalls.class, "exit")));
    }

    private void watchInitialiser() {
        if (owner.resetsStatics()) {
            // Only where it returns: the fields of a class whose initialiser has thrown cannot be read.
            for (AbstractInsnNode instruction : code.toArray()) {
                if (instruction.getOpcode() == Opcodes.RETURN) {
                    code.insertBefore(instruction, Code.of(ownClass(), Code.call(StaticState.class, "initialised")));
                }
            }
        }
        wrap(
                Code.of(Code.call(StaticState.class, "initialiserBegins")),
                () -> Code.of(Code.call(StaticState.class, "initialiserEnds")));
    }

    private AbstractInsnNode ownClass() {
        return Code.constant(Type.getObjectType(owner.type().name));
    }

    /** Makes the body {@code prologue; try { body } finally { epilogue }}. */
    private void wrap(InsnList prologue, Supplier<InsnList> epilogue) {
        LabelNode entry = new LabelNode();
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        int firstLine = 0;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
                code.insertBefore(instruction, epilogue.get());
            } else if (firstLine == 0 && instruction instanceof LineNumberNode number) {
                firstLine = number.line;
            }
        }
        prologue.insert(Code.of(entry, new LineNumberNode(firstLine, entry)));
        prologue.add(start);
        code.insert(prologue);
        code.add(Code.of(handler, handlerFrame()));
        code.add(epilogue.get());
        code.add(Code.op(Opcodes.ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private boolean isStatic() {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }
}
