package dev.poolcraft.kata.display;

import picocli.CommandLine.Help.Ansi;

/** Colours text. Unlike picocli's markup, it leaves an {@code @|} in a learner's message alone. */
public record Style(Ansi ansi) {
    public static final Style PLAIN = new Style(Ansi.OFF);

    public String good(String text) {
        return in(Ansi.Style.fg_green, text);
    }

    public String bad(String text) {
        return in(Ansi.Style.fg_red, text);
    }

    public String notice(String text) {
        return in(Ansi.Style.fg_yellow, text);
    }

    public String strong(String text) {
        return in(Ansi.Style.bold, text);
    }

    private String in(Ansi.Style style, String text) {
        return ansi.enabled() ? style.on() + text + Ansi.Style.reset.on() : text;
    }
}
