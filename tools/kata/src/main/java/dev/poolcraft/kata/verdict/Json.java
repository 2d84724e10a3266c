package dev.poolcraft.kata.verdict;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;

/** The JSON that the runner writes for other programs, and for its own later releases. */
public final class Json {
    /** Of the results of {@code check}, {@code list} and {@code grade}. Raised when a field is removed or changes its meaning. */
    public static final int VERSION = 1;

    public static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    private Json() {}
}
