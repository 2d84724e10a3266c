package dev.poolcraft.mutants;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;

/** One of PIT's changes to a step's answer. */
record BytecodeMutant(MutationDetails details, Mutater mutater, SourceFile source) {

    /** Returns the build with this mutant in front of the original, as a class file that the race explorer can read. */
    Build plantIn(Build original, Path directory) throws IOException {
        FileUtils.deleteDirectory(directory.toFile());
        Build.Layer lowest = original.layers().get(0);
        Build.Layer planted = new Build.Layer(lowest.origin(), directory.toString(), lowest.api());
        FileUtils.writeByteArrayToFile(
                planted.classFile(details.getClassName().asJavaName()),
                mutater.getMutation(details.getId()).getBytes());
        return new Build(
                Stream.concat(Stream.of(planted), original.layers().stream()).toList());
    }

    @Override
    public String toString() {
        String code =
                source.text().lines().toList().get(details.getLineNumber() - 1).strip();
        return details.getFilename() + ":" + details.getLineNumber() + " " + details.getDescription() + ": " + code;
    }
}
