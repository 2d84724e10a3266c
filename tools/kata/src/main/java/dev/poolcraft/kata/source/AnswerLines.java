package dev.poolcraft.kata.source;

/** The lines of the reference that one gap or helper takes up, both ends included. */
public record AnswerLines(SourceFile file, int first, int last) {}
