package dev.poolcraft.kata.course;

/** A problem that whoever ran the command can put right. Its message is printed as it is, with no stack trace. */
public final class UserError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserError(String message) {
        super(message);
    }

    public UserError(String message, Throwable cause) {
        super(message, cause);
    }
}
