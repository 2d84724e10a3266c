package dev.poolcraft.kata.handin;

import dev.poolcraft.kata.course.UserError;
import org.jspecify.annotations.Nullable;

/** How much more may be unpacked from an archive. What the archives inside it unpack to counts too. */
final class UnpackLimit {
    private static final long MEGABYTE = 1 << 20;

    /** A file on disk may hold a whole class, so its limit grows with its size. */
    private static final long MEGABYTES_ON_DISK = 2_000;

    private static final int TIMES_ITS_SIZE = 10;
    private static final long MEGABYTES_NESTED = 500;
    private static final int DEEPEST = 4;

    private final @Nullable UnpackLimit outer;
    private final int depth;
    private final long mostBytes;
    private long used;

    private UnpackLimit(@Nullable UnpackLimit outer, int depth, long mostBytes) {
        this.outer = outer;
        this.depth = depth;
        this.mostBytes = mostBytes;
    }

    static UnpackLimit forFile(long size) {
        return new UnpackLimit(null, 1, MEGABYTES_ON_DISK * MEGABYTE + TIMES_ITS_SIZE * size);
    }

    /** For an archive inside this one. */
    UnpackLimit nested() {
        if (depth == DEEPEST) {
            throw new UserError("lies inside " + DEEPEST + " other archives, which is too deep to be opened");
        }
        return new UnpackLimit(this, depth + 1, MEGABYTES_NESTED * MEGABYTE);
    }

    /**
     * Call this before unpacking the bytes. A charge that is refused costs the outer archives nothing, so one learner's
     * huge file does not use up the limit of their class.
     */
    void charge(long bytes) {
        if (bytes > mostBytes - used) {
            // This refuses only the innermost archive. Marking this one as spent refuses it too, at its next entry.
            used = mostBytes;
            throw new UserError("unpacks to more than " + mostBytes / MEGABYTE + " MB");
        }
        if (outer != null) {
            outer.charge(bytes);
        }
        used += bytes;
    }
}
