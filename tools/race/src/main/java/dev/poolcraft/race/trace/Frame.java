package dev.poolcraft.race.trace;

/**
 * A line of source on a thread's stack.
 *
 * @param file from its source root: {@code dev/poolcraft/ctl/Ctl.java}
 * @param method for a lambda, the method that it is written in; for a constructor, its class
 * @param excerpt the source of that method, or -1 if it was not found
 */
public record Frame(String file, int line, String method, Role role, int excerpt) {

    /** Whose code it is. */
    public enum Role {
        UNDER_TEST,
        TEST,
        JDK
    }

    public String fileName() {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    public boolean hasSource() {
        return excerpt >= 0;
    }

    /** Such as {@code Worker.java:42}, which an IDE can link. */
    @Override
    public String toString() {
        return fileName() + ":" + line;
    }
}
