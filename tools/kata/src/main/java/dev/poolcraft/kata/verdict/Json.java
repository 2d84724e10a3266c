package dev.poolcraft.kata.verdict;

import com.google.gson.ExclusionStrategy;
import com.google.gson.FieldAttributes;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.TraceEvent;

/** The JSON that the runner writes for other programs, and for its own later releases. */
public final class Json {
    /** Of the results of {@code check}, {@code list} and {@code grade}. Raised when a field is removed or changes its meaning. */
    public static final int VERSION = 1;

    public static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    /** For results that may hold a trace. Its finer kinds serve the views, and are no part of this version. */
    public static final Gson PUBLISHED = GSON.newBuilder()
            .setExclusionStrategies(new ExclusionStrategy() {
                @Override
                public boolean shouldSkipField(FieldAttributes field) {
                    return false;
                }

                @Override
                public boolean shouldSkipClass(Class<?> type) {
                    return type == Action.class || type == TraceEvent.Effect.class;
                }
            })
            .create();

    private Json() {}
}
