package dev.poolcraft.dispatch.internal;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;

/** The size that a new worker must not take the pool beyond. */
public enum SizeLimit {
    /** Add a worker only if there is none. */
    ONE,
    /** Add a worker only below the core size. */
    CORE,
    /** Add a worker only below the maximum size. */
    MAXIMUM;

    /** Returns this limit as a number of workers that the control word can count. */
    public int of(PoolLimits limits) {
        int size = switch (this) {
            case ONE -> 1;
            case CORE -> limits.core();
            case MAXIMUM -> limits.maximum();
        };
        return Math.min(size, Ctl.MAX_WORKERS);
    }
}
