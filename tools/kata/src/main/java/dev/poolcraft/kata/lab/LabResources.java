package dev.poolcraft.kata.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** The files that are packed with this package. */
final class LabResources {
    private LabResources() {}

    static String text(String name) {
        try {
            return IOUtils.toString(LabResources.class.getResource(name), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
