package dev.poolcraft.kata.watch;

import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.utils.InfoCmp.Capability;

/** The watch's display: a page, whatever a key has added below it, and a last line that is rewritten in place. */
final class Screen {
    private static final String KEYS = "h hint   l list   r rerun   q quit";

    private final Terminal terminal;
    private String status = "";

    Screen(Terminal terminal) {
        this.terminal = terminal;
    }

    synchronized void show(List<String> page) {
        terminal.puts(Capability.clear_screen);
        status = "";
        write(page);
    }

    synchronized void append(List<String> lines) {
        eraseLastLine();
        write(lines);
    }

    /** Says what the runner is busy with. */
    synchronized void status(String text) {
        status = text;
        eraseLastLine();
        writeLastLine();
    }

    synchronized void leave() {
        eraseLastLine();
        terminal.flush();
    }

    private void write(List<String> lines) {
        lines.forEach(terminal.writer()::println);
        terminal.writer().println();
        writeLastLine();
    }

    private void eraseLastLine() {
        terminal.puts(Capability.carriage_return);
        terminal.puts(Capability.clr_eol);
    }

    private void writeLastLine() {
        terminal.writer().print(KEYS + "   " + status);
        terminal.flush();
    }
}
