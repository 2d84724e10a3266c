package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.course.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Fingerprints the declarations that other files can see. Filling a gap leaves those alone, so the tests and the
 * layers above need not be compiled again.
 */
final class ApiReader extends ClassVisitor {
    private static final int HIDDEN = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
    private static final int NO_CONCERN_OF_CALLERS = Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_VOLATILE;

    private final Fingerprint declarations = new Fingerprint();
    private String className = "";

    private ApiReader() {
        super(Opcodes.ASM9);
    }

    static String fingerprintOf(Path classes) throws IOException {
        ApiReader reader = new ApiReader();
        for (Path file : TextFiles.under(classes, ".class")) {
            boolean localOrAnonymous = file.getFileName().toString().matches(".*\\$\\d.*");
            if (!localOrAnonymous) {
                new ClassReader(Files.readAllBytes(file)).accept(reader, ClassReader.SKIP_CODE);
            }
        }
        return reader.declarations.finish();
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name;
        declare(access, name, signature, parent, interfaces);
    }

    @Override
    public void visitInnerClass(String name, String outer, String simpleName, int access) {
        // Only this entry says whether a nested class is private or static.
        if (name.equals(className)) {
            declare(access, name);
        }
    }

    @Override
    public void visitPermittedSubclass(String subclass) {
        declarations.add(subclass);
    }

    @Override
    public @Nullable FieldVisitor visitField(int access, String name, String type, String signature, Object constant) {
        declare(access, name, type, signature, constant);
        return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String type, String signature, String[] thrown) {
        declare(access, name, type, signature, thrown);
        return null;
    }

    private void declare(int access, Object... parts) {
        if ((access & HIDDEN) == 0) {
            declarations.add((access & ~NO_CONCERN_OF_CALLERS) + Arrays.deepToString(parts));
        }
    }
}
