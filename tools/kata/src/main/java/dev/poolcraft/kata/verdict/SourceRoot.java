package dev.poolcraft.kata.verdict;

/**
 * The folder that some code came from.
 *
 * @param path from the course's root, with forward slashes
 */
public record SourceRoot(String path, boolean tests) {

    public Place place(String file, int line) {
        return new Place(path + "/" + file, line, tests);
    }
}
