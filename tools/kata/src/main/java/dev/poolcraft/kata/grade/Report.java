package dev.poolcraft.kata.grade;

import java.io.Closeable;
import java.io.IOException;

/** A file of grades. Rows are written as they come, so that memory does not grow with the cohort. */
interface Report extends Closeable {
    void add(Grade grade) throws IOException;
}
