package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.model.JdkCopies;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Defines rewritten copies of classes, and leaves the JDK's and the test frameworks' to the test's own loader. */
public final class RewritingLoader extends ClassLoader {

    /**
     * Tests with the same options can share a loader, and so its compiled code.
     *
     * @param excluded the beginnings of the names of classes that are left as they are
     */
    public record Options(ClassLoader parent, boolean assertions, boolean faults, List<String> excluded) {}

    /** The loggers are not rewritten, and these classes of theirs hold a context for each thread. */
    private static final List<String> LOGGING_CONTEXTS = List.of(
            "org.slf4j.MDC",
            "org.apache.logging.log4j.ThreadContext",
            "org.apache.logging.log4j.CloseableThreadContext");

    private final List<String> excluded;
    private final Program program;
    private final ClassSource source;

    public RewritingLoader(Options options) {
        super(options.parent());
        this.excluded = options.excluded();
        this.program = new Program(options.faults());
        this.source = new ClassSource(options.parent(), new Renames(options.faults()), options.excluded());
        setDefaultAssertionStatus(options.assertions());
        setPackageAssertionStatus(JdkCopies.PREFIX.replace("/", ""), false);
    }

    public Program program() {
        return program;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        if (!source.isRewritten(internalName)) {
            if (LOGGING_CONTEXTS.contains(name) || excluded.stream().anyMatch(name::startsWith)) {
                program.usesRealThreadLocals = true;
            }
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        ClassNode node = source.read(internalName, ClassReader.EXPAND_FRAMES);
        if (node == null) {
            throw new ClassNotFoundException(name);
        }
        Origin origin = source.originOf(internalName);
        program.addClass(name, origin);
        byte[] bytes = new ClassRewriter(node, origin, source, program).rewrite();
        return defineClass(name, bytes, 0, bytes.length);
    }
}
