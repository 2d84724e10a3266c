package dev.poolcraft.race.rewrite;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Finds the field or variable that an operand came from, so that a report can say "queue.offer". */
final class OperandNames {

    private final MethodNode method;
    private final IdentityHashMap<AbstractInsnNode, Integer> positions = new IdentityHashMap<>();
    private final List<Frame<SourceValue>> frames;

    /** Must be made before the method is changed. Unless the slow analysis is {@code wanted}, nothing has a name. */
    OperandNames(String owner, MethodNode method, boolean wanted) {
        this.method = method;
        method.instructions.forEach(instruction -> positions.put(instruction, positions.size()));
        try {
            frames = wanted ? Arrays.asList(new Analyzer<>(new SourceInterpreter()).analyze(owner, method)) : List.of();
        } catch (AnalyzerException e) {
            throw new LinkageError("Cannot analyse " + owner + "." + method.name, e);
        }
    }

    /** The name of the operand that lies under {@code depth} others, if it has one. */
    Optional<String> of(AbstractInsnNode user, int depth) {
        AbstractInsnNode source = source(user, depth);
        if (source != null && (source.getOpcode() == Opcodes.DUP || source.getOpcode() == Opcodes.CHECKCAST)) {
            return of(source, 0);
        }
        if (source != null && source.getOpcode() == Opcodes.DUP2 && depth > 0) {
            // As in "counts[i]++": the array lies under the index.
            return of(source, 1);
        }
        if (source instanceof FieldInsnNode field) {
            return Optional.of(field.name.replace("val$", ""));
        }
        return source instanceof VarInsnNode load ? variable(load).map(local -> local.name) : Optional.empty();
    }

    /** The local variable that an instruction loads, if the class file says. */
    Optional<LocalVariableNode> variable(VarInsnNode load) {
        int at = position(load);
        return Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of()).stream()
                .filter(local -> local.index == load.var && position(local.start) <= at && at < position(local.end))
                .findFirst();
    }

    /** Whether the array is one that the compiler made: for variable arguments, an initialiser or a switch. */
    boolean isCompilersArray(AbstractInsnNode user, int depth) {
        AbstractInsnNode source = source(user, depth);
        return source != null
                && (source.getOpcode() == Opcodes.DUP
                        || (source instanceof FieldInsnNode field && field.name.startsWith("$")));
    }

    @Nullable
    AbstractInsnNode source(AbstractInsnNode user, int depth) {
        Frame<SourceValue> frame = frames.isEmpty() ? null : frames.get(position(user));
        Set<AbstractInsnNode> sources =
                frame == null ? Set.of() : frame.getStack(frame.getStackSize() - 1 - depth).insns;
        return sources.size() == 1 ? sources.iterator().next() : null;
    }

    private int position(AbstractInsnNode instruction) {
        return Objects.requireNonNull(positions.get(instruction));
    }
}
