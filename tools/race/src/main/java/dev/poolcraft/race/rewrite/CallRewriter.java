package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.CallHooks;
import dev.poolcraft.race.model.Hooks;
import dev.poolcraft.race.model.JdkCopies;
import dev.poolcraft.race.model.ModelLockSupport;
import dev.poolcraft.race.model.ModelSynchronizer;
import dev.poolcraft.race.model.StandsFor;
import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Operation;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Site;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;

/** Sends a call to its stand-in, or puts hooks round it if it may reach something that threads share. */
record CallRewriter(MethodRewriter method) {

    private static final String THREAD = "java/lang/Thread";
    private static final String SYNCHRONIZER = Type.getInternalName(ModelSynchronizer.class);
    private static final String LOCK_SUPPORT = Type.getInternalName(ModelLockSupport.class);
    private static final String MODEL = SYNCHRONIZER.substring(0, SYNCHRONIZER.lastIndexOf('/') + 1);

    /** The types through which a call may reach a JDK object that threads share. */
    private static final Pattern MAY_BE_SHARED = Pattern.compile(
            "java/util/(?!function/|stream/|Optional).*"
                    + "|java/text/.*|java/lang/(Iterable|Appendable|StringBuilder|invoke/VarHandle)|java/security/MessageDigest");

    private static final Set<String> THREAD_STEPS = Set.of("start", "interrupt", "isInterrupted", "getState");
    private static final Set<String> NEVER_STEPS = Set.of(
            "newCondition", "readLock", "writeLock", "withInvokeExactBehavior", "getClass", "hashCode", "equals");
    private static final Set<String> HANDLE_FACTORIES = Set.of("findVarHandle", "findStaticVarHandle", "newUpdater");
    private static final Set<String> COLLECTIONS =
            Set.of("Ljava/util/Collection;", "Ljava/util/Map;", "Ljava/lang/Iterable;");

    void rewrite(MethodInsnNode call) {
        if (call.name.equals("<init>")) {
            call.owner = Renames.instantiated(call.owner);
        }
        ClassSource source = method.owner.source();
        String declarer = ForkJoinRewriter.declarerFor(source.ownerOfMethod(call.owner, call.name, call.desc));
        if (declarer.equals(SYNCHRONIZER) && call.name.equals("getState") && call.desc.equals("()J")) {
            call.name = "getLongState";
        }
        if (method.owner.origin() == Origin.SCENARIO && method.takesSteps() && mentionsTime(call)) {
            method.code.insertBefore(call, Code.call(Hooks.class, "usesTime"));
        }
        Method standIn = StandIns.find(declarer, call);
        if (standIn != null) {
            if (standIn.getAnnotation(StandsFor.class).step()) {
                takeStep(call, declarer);
            }
            method.code.set(call, Code.call(standIn));
        } else if (StandIns.isUnmodelled(declarer, call.name) || handsCopyToOutsider(declarer, call)) {
            String operation = Program.simpleName(declarer) + (call.name.equals("<init>") ? "" : "." + call.name);
            method.code.insertBefore(call, Code.of(Code.constant(operation), Code.call(Hooks.class, "refuse")));
        } else if (call.getOpcode() == Opcodes.INVOKESTATIC
                && call.desc.endsWith(")L" + declarer + ";")
                && Plugins.endsSearch(declarer)) {
            method.code.insert(call, Code.of(Code.op(Opcodes.DUP), Code.call(Hooks.class, "endSearch")));
        } else if (declarer.startsWith("java/") && HANDLE_FACTORIES.contains(call.name)) {
            noteHandle(call);
        } else if (declarer.equals(LOCK_SUPPORT) && call.name.contains("park")) {
            takeStep(call, "LockSupport");
        } else if (method.takesSteps()) {
            watch(call, declarer);
            new ForkJoinRewriter(method).rewrite(call, declarer);
            if (method.owner.origin() == Origin.UNDER_TEST) {
                new ArrayCalls(method).rewrite(call);
                FallibleCalls.rewrite(method, call, declarer);
            }
        }
    }

    private static boolean mentionsTime(MethodInsnNode call) {
        String types = call.owner + call.desc;
        return types.contains("java/time/")
                || types.contains("/TimeUnit")
                || call.name.equals("nanoTime")
                || call.name.equals("currentTimeMillis");
    }

    /** Such as {@code assertThat(CompletableFuture)}: the library expects the original class. */
    private boolean handsCopyToOutsider(String declarer, MethodInsnNode call) {
        return call.desc.contains(JdkCopies.PREFIX)
                && !method.owner.source().isRewritten(declarer)
                && !method.owner.source().isRewritten(call.owner)
                && !declarer.startsWith("java/lang/invoke/");
    }

    private void takeStep(MethodInsnNode call, String declarer) {
        if (method.takesSteps()) {
            Operands none = method.operands();
            method.code.insertBefore(
                    call, Code.of(site(call, declarer), Code.call(Hooks.class, "step"), none.keepToken()));
            method.code.insert(call, none.reportResult(Type.getReturnType(call.desc)));
        }
    }

    /** A handle does not say which field it stands for, so that is noted when it is made. */
    private void noteHandle(MethodInsnNode call) {
        Type[] arguments = Type.getArgumentTypes(call.desc);
        Operands operands = method.operands(arguments);
        method.code.insertBefore(call, operands.around(new InsnList()));
        method.code.insert(
                call,
                Code.of(
                        Code.op(Opcodes.DUP),
                        operands.load(0),
                        operands.load(List.of(arguments).indexOf(Type.getType(String.class))),
                        Code.call(Hooks.class, "handleMade")));
    }

    private void watch(MethodInsnNode call, String declarer) {
        boolean watchReceiver = mayReachSharedState(call, declarer);
        Operands operands =
                watchReceiver ? method.receiverAndArguments(call) : method.operands(Type.getArgumentTypes(call.desc));
        InsnList hooks = new InsnList();
        for (int i = 0; i < operands.count() && !method.owner.source().isRewritten(declarer); i++) {
            if (COLLECTIONS.contains(operands.type(i).getDescriptor())) {
                String name = method.names.of(call, operands.count() - 1 - i).orElse("a collection");
                AbstractInsnNode site =
                        method.site(declarer, "forEach", Operation.access(name, false), Access.READ, Type.VOID_TYPE);
                hooks.add(Code.of(operands.load(i), site, Code.call(CallHooks.class, "passed")));
            }
        }
        if (watchReceiver) {
            hooks.add(beforeCall(call, declarer, operands));
            method.code.insert(
                    call, isSetter(call) ? operands.reportWritten() : operands.reportResult(valueType(call)));
        }
        if (hooks.size() > 0) {
            method.code.insertBefore(call, operands.around(hooks));
        }
    }

    private InsnList beforeCall(MethodInsnNode call, String declarer, Operands operands) {
        boolean hasTarget = operands.count() > 1 && Code.isReference(operands.type(1));
        int index = hasTarget ? 2 : 1;
        boolean hasIndex = operands.count() > index && operands.type(index).equals(Type.INT_TYPE);
        return Code.of(
                operands.load(0),
                hasTarget ? operands.load(1) : Code.op(Opcodes.ACONST_NULL),
                hasIndex ? operands.load(index) : Code.constant(0),
                site(call, declarer),
                Code.call(CallHooks.class, method.owner.origin() == Origin.SCENARIO ? "beforeInScenario" : "before"),
                operands.keepToken());
    }

    private boolean mayReachSharedState(MethodInsnNode call, String declarer) {
        boolean takesStamp = call.name.endsWith("Lock") && call.desc.equals("()J");
        if (call.getOpcode() == Opcodes.INVOKESTATIC
                || call.name.equals("<init>")
                || (NEVER_STEPS.contains(call.name) && !takesStamp)) {
            return false;
        }
        if (method.owner.source().isRewritten(declarer)) {
            return method.owner.source().originOf(declarer) == Origin.JDK_LIBRARY;
        }
        if (declarer.equals(THREAD)) {
            return THREAD_STEPS.contains(call.name);
        }
        return MAY_BE_SHARED.matcher(declarer).matches()
                || declarer.startsWith(MODEL)
                // A method that an interface of the project inherits.
                || (call.itf && !declarer.equals(call.owner));
    }

    private AbstractInsnNode site(MethodInsnNode call, String declarer) {
        String type = Program.simpleName(declarer);
        String receiver = call.getOpcode() == Opcodes.INVOKESTATIC
                ? type
                : method.names.of(call, Type.getArgumentCount(call.desc)).orElse(Program.simpleName(call.owner));
        Operation operation = Operation.call(receiver, call.name, !call.desc.endsWith(")V"));
        Access access = Access.ofMethod(declarer, call.name);
        return method.site(method.owner.type().name, call.name, operation, access, valueType(call));
    }

    private static boolean isSetter(MethodInsnNode call) {
        return Site.isSetter(call.name) && Type.getArgumentCount(call.desc) > 0;
    }

    private static Type valueType(MethodInsnNode call) {
        Type[] arguments = Type.getArgumentTypes(call.desc);
        return isSetter(call) ? arguments[arguments.length - 1] : Type.getReturnType(call.desc);
    }
}
