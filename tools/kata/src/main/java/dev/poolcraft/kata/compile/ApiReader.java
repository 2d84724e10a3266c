package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.course.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Fingerprints the declarations that other files can see. Filling a gap leaves those alone, so the tests and the
 * layers above need not be compiled again.
 */
final class ApiReader {
    private static final int HIDDEN = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
    private static final int NO_CONCERN_OF_CALLERS = Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_VOLATILE;

    private final Fingerprint declarations = new Fingerprint();

    private ApiReader() {}

    static String fingerprintOf(Path classes) throws IOException {
        ApiReader reader = new ApiReader();
        for (Path file : TextFiles.under(classes, ".class")) {
            boolean localOrAnonymous = file.getFileName().toString().matches(".*\\$\\d.*");
            if (!localOrAnonymous) {
                reader.read(Files.readAllBytes(file));
            }
        }
        return reader.declarations.finish();
    }

    private void read(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
        declare(type.access, type.name, type.signature, type.superName, type.interfaces, type.permittedSubclasses);
        // Only this entry says whether a nested class is private or static.
        type.innerClasses.stream()
                .filter(nested -> nested.name.equals(type.name))
                .forEach(self -> declare(self.access, self.name));
        type.fields.forEach(field -> declare(field.access, field.name, field.desc, field.signature, field.value));
        type.methods.forEach(
                method -> declare(method.access, method.name, method.desc, method.signature, method.exceptions));
    }

    private void declare(int access, Object... parts) {
        if ((access & HIDDEN) == 0) {
            declarations.add((access & ~NO_CONCERN_OF_CALLERS) + Arrays.toString(parts));
        }
    }
}
