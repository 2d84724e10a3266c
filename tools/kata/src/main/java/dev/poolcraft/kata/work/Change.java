package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Step;
import java.util.List;

/**
 * What a command did to the learner's files.
 *
 * @param steps those that it solved, reset or undid
 * @param files a line for each, such as {@code changed 02-ctl-bits/src/main/java/dev/poolcraft/ctl/Ctl.java}
 * @param backup the number of the backup that it made first
 */
public record Change(List<Step> steps, List<String> files, int backup) {
    /** Says where the backup is, and how to put all of it back. */
    public String wayBack() {
        return wayBack("--backup " + backup);
    }

    /** The same, with other arguments for {@code undo}. */
    public String wayBack(String undo) {
        return "What was there is in .kata/backups/" + backup + ". To go back: ./kata undo " + undo;
    }
}
