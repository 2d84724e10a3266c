package dev.poolcraft.kata.export;

/** A lesson as a student edition has it. */
final class EditionLesson {
    /** It shows part of an answer, so an edition lacks it. A lesson cites it only on lines of their own. */
    private static final String WHY = "./kata why";

    private EditionLesson() {}

    static String of(String lesson) {
        StringBuilder kept = new StringBuilder();
        boolean afterBlank = true;
        boolean afterDropped = false;
        for (String line : lesson.split("(?<=\n)")) {
            boolean dropped = line.contains(WHY);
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
