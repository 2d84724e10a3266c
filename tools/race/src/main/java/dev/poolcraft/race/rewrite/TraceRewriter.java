package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.TraceHooks;
import dev.poolcraft.race.run.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds the {@link TraceHooks} to one method, before any other rewriter has changed it. None of them is a step. */
record TraceRewriter(MethodRewriter rewriter, MethodNode method) {

    /** A value that an instruction has just pushed, and what the source calls it. */
    private record Reading(AbstractInsnNode instruction, String name, Type type) {}

    void rewrite() {
        AbstractInsnNode[] original = method.instructions.toArray();
        if (rewriter.owner.origin() == Origin.SCENARIO) {
            watchConditions(Arrays.asList(original));
            lines(original).stream().limit(1).forEach(first -> atStartOf(first, "entered"));
        } else if (rewriter.owner.origin() == Origin.UNDER_TEST) {
            // A constructor's lines are mostly its class's field declarations, which explain nothing.
            if (!method.name.equals("<init>")) {
                lines(original).forEach(line -> atStartOf(line, "line"));
            }
            for (AbstractInsnNode instruction : original) {
                reportAnswer(instruction);
            }
            rewriter.watchHandlers(type -> true, TraceHooks.class);
        }
        for (AbstractInsnNode instruction : original) {
            redirectOutput(instruction);
        }
    }

    private static List<LineNumberNode> lines(AbstractInsnNode[] instructions) {
        return Arrays.stream(instructions)
                .filter(LineNumberNode.class::isInstance)
                .map(LineNumberNode.class::cast)
                .toList();
    }

    private void atStartOf(LineNumberNode line, String hook) {
        rewriter.insertAt(line, Code.of(Code.constant(rewriter.owner.type().name + ":" + line.line), hook(hook)));
    }

    /** What a helper answered explains which way its caller went. */
    private void reportAnswer(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call && call.desc.endsWith(")Z")) {
            ClassSource source = rewriter.owner.source();
            String declarer = source.ownerOfMethod(call.owner, call.name, call.desc);
            if (source.isRewritten(declarer) && source.originOf(declarer) == Origin.UNDER_TEST) {
                method.instructions.insert(
                        call, Code.of(Code.op(Opcodes.DUP), Code.constant(call.name), hook("answered")));
            }
        }
    }

    private void redirectOutput(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field
                && field.owner.equals("java/lang/System")
                && field.desc.equals("Ljava/io/PrintStream;")) {
            method.instructions.insert(field, hook("stream"));
        } else if (instruction instanceof MethodInsnNode call
                && call.getOpcode() == Opcodes.INVOKEVIRTUAL
                && (call.name + call.desc).equals("printStackTrace()V")
                && call.owner.matches(".*(Exception|Error|Throwable)")) {
            method.instructions.set(call, hook("printStackTrace"));
        }
    }

    /** Reports what the conditions of promises and invariants read, so that a failure can say what was seen. */
    private void watchConditions(List<AbstractInsnNode> original) {
        List<Reading> readings = new ArrayList<>();
        List<AbstractInsnNode> promises = new ArrayList<>();
        boolean isCondition = method.name.startsWith("lambda$") && method.desc.endsWith(")Z");
        if (isCondition) {
            original.forEach(instruction -> reading(instruction).ifPresent(readings::add));
        }
        for (int end = 0; end < original.size(); end++) {
            if (original.get(end) instanceof MethodInsnNode call
                    && call.name.equals("promise")
                    && call.desc.equals("(Ljava/lang/String;Z)V")) {
                int start = original.indexOf(rewriter.names.source(call, 2));
                if (start >= 0) {
                    promises.add(original.get(start));
                    // The promise's words come between the receiver and the condition, and are no part of it.
                    int words = original.indexOf(rewriter.names.source(call, 1));
                    original.subList(Math.max(start, words + 1), end)
                            .forEach(part -> reading(part).ifPresent(readings::add));
                }
            }
        }
        readings.forEach(this::report);
        promises.forEach(receiver -> method.instructions.insert(receiver, hook("promiseBegins")));
        if (isCondition) {
            rewriter.insertAt(original.get(0), Code.of(hook("conditionBegins")));
        }
    }

    private Optional<Reading> reading(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETFIELD) {
            return Optional.of(new Reading(field, field.name.replace("val$", ""), Type.getType(field.desc)));
        }
        if (instruction instanceof VarInsnNode load && load.getOpcode() <= Opcodes.ALOAD) {
            return rewriter.names.variable(load).map(local -> new Reading(load, local.name, Type.getType(local.desc)));
        }
        if (instruction instanceof MethodInsnNode call
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && !call.name.matches("equals|get|\\w+Value|\\w+Match|stream|toList")) {
            String receiver = rewriter.names
                    .of(call, Type.getArgumentCount(call.desc))
                    .filter(name -> !name.equals("this"))
                    .map(name -> name + ".")
                    .orElse("");
            return Optional.of(new Reading(call, receiver + call.name + "()", Type.getReturnType(call.desc)));
        }
        return Optional.empty();
    }

    private void report(Reading reading) {
        String hook = switch (reading.type().getSort()) {
            case Type.BOOLEAN -> "sawBoolean";
            case Type.INT -> "sawInt";
            case Type.LONG -> "sawLong";
            case Type.OBJECT, Type.ARRAY -> "saw";
            default -> null;
        };
        if (hook != null) {
            method.instructions.insert(
                    reading.instruction(),
                    Code.of(Code.copy(reading.type()), Code.constant(reading.name()), hook(hook)));
        }
    }

    private static MethodInsnNode hook(String name) {
        return Code.call(TraceHooks.class, name);
    }
}
