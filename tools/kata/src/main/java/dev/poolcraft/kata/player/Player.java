package dev.poolcraft.kata.player;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.html.Templates;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.List;
import java.util.Map;

/** The player. A page may hold any number of them, and needs {@link #script} once. */
public final class Player {
    private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

    private Player() {}

    /**
     * How a served player asks for other schedules.
     *
     * @param steer the address that answers a schedule with its {@link #json}
     * @param save the address that answers a schedule with its {@link #page}
     * @param hidesFuture whether to hide what has not been played yet, as a puzzle does
     */
    public record Controls(String steer, String save, boolean hidesFuture) {}

    /** A player that needs no server. It fills the width of its parent, and takes keys while it has the focus. */
    public static String html(RaceTrace trace) {
        return html(trace, new Controls("", "", false));
    }

    public static String html(RaceTrace trace, Controls controls) {
        return Templates.render("player/player", Map.of("playback", json(trace), "controls", controls));
    }

    /** What the script needs to play the trace. */
    public static String json(RaceTrace trace) {
        return JSON.toJson(Playback.of(trace));
    }

    public static String script() {
        return Templates.resource("player/player.js");
    }

    /** One file that plays the trace with no server. */
    public static String page(String title, RaceTrace trace) {
        return new StaticPage(title, List.of(script()))
                .render("player/saved", Map.of("title", title, "test", trace.test(), "player", html(trace)));
    }
}
