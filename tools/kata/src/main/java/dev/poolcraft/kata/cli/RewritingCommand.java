package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.work.Change;

/** A command that changes the katas' sources. */
abstract class RewritingCommand extends CourseCommand {
    static final String STEPS =
            "A step (4.6), a kata (04 or its folder), a range (4.2-4.5, 4-7), a list (1.3,4.6) or all.";

    /** @param undo the arguments of the {@code undo} that takes the change back */
    final void report(String headline, Change change, String undo) {
        out().println(headline);
        change.files().forEach(file -> out().println("  " + file));
        out().println("What was there is in .kata/backups/" + change.backup() + ". To go back: ./kata undo " + undo);
    }
}
