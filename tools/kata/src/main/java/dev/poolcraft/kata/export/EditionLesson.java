package dev.poolcraft.kata.export;

import dev.poolcraft.kata.lesson.Lesson;

/** A lesson without the lines that would send its reader to a command that a student edition lacks. */
final class EditionLesson {

    private EditionLesson() {}

    static String of(String lesson) {
        StringBuilder kept = new StringBuilder();
        boolean afterBlank = true;
        boolean afterDropped = false;
        for (String line : lesson.split("(?<=\n)", -1)) {
            boolean dropped = Lesson.needsReference(line);
            // A paragraph that goes whole takes its blank line with it.
            if (!dropped && !(line.isBlank() && afterBlank && afterDropped)) {
                kept.append(line);
                afterBlank = line.isBlank();
            }
            afterDropped = dropped;
        }
        return kept.toString();
    }
}
