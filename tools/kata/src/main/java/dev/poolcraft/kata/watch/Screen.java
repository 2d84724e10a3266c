package dev.poolcraft.kata.watch;

import dev.poolcraft.kata.display.Viewport;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.utils.InfoCmp.Capability;

/** The watch's display: a page, whatever a key has added below it, and a last line that is rewritten in place. */
final class Screen {
    private static final String KEYS = "h hint   b browser   l list   r rerun   q quit";

    /** A line on how the learner got to this step, a blank line and the keys. */
    private static final int ROWS_AROUND_A_PAGE = 3;

    private final Terminal terminal;
    private String status = "";

    Screen(Terminal terminal) {
        this.terminal = terminal;
    }

    /** The room for a page. A terminal that does not know its size says 0. */
    Viewport viewport() {
        return terminal.getRows() == 0 || terminal.getColumns() == 0
                ? Viewport.USUAL
                : new Viewport(terminal.getColumns(), terminal.getRows() - ROWS_AROUND_A_PAGE);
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
