package dev.poolcraft.kata.ui;

/** The entries of the navigation bar, in its order. */
enum NavigationEntry {
    STEP("Current step", "./", "c"),
    MAP("Map", "map", "m"),
    PUZZLES("Puzzles", "puzzles", "z"),
    LAB("Lab", "lab", "l"),
    GLOSSARY("Glossary", "file?path=docs/glossary.md", "g");

    final String title;
    final String address;
    final String key;

    NavigationEntry(String title, String address, String key) {
        this.title = title;
        this.address = address;
        this.key = key;
    }
}
