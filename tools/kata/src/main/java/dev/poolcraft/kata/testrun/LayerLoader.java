package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.compile.Build;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import org.apache.commons.io.FileUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Loads the layers and their tests for one run. Each {@code catch} of a layer reports to {@link CaughtExceptions}. */
final class LayerLoader extends URLClassLoader {
    private final Build build;

    LayerLoader(Build build) throws IOException {
        super(
                FileUtils.toURLs(build.directories().stream().map(Path::toFile).toArray(File[]::new)),
                LayerLoader.class.getClassLoader());
        this.build = build;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Build.Layer layer = build.holding(name).orElse(null);
        if (layer == null || layer.origin().tests()) {
            return super.findClass(name);
        }
        try {
            byte[] bytes = withCatchesReported(FileUtils.readFileToByteArray(layer.classFile(name)));
            CodeSource source =
                    new CodeSource(new File(layer.directory()).toURI().toURL(), (CodeSigner[]) null);
            return defineClass(name, bytes, 0, bytes.length, source);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] withCatchesReported(byte[] original) {
        ClassNode type = new ClassNode();
        new ClassReader(original).accept(type, 0);
        for (MethodNode method : type.methods) {
            method.tryCatchBlocks.stream()
                    .filter(block -> block.type != null)
                    .map(block -> block.handler)
                    .distinct()
                    .forEach(handler -> reportAt(handler, method.instructions));
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** The call must come after the label, line number and stack map frame with which a handler begins. */
    private static void reportAt(AbstractInsnNode handler, InsnList code) {
        AbstractInsnNode first = handler;
        while (first.getOpcode() < 0) {
            first = first.getNext();
        }
        code.insertBefore(first, new InsnNode(Opcodes.DUP));
        code.insertBefore(
                first,
                new MethodInsnNode(
                        Opcodes.INVOKESTATIC,
                        Type.getInternalName(CaughtExceptions.class),
                        "note",
                        "(Ljava/lang/Throwable;)V"));
    }
}
