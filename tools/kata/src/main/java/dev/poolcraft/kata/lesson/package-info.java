/** The lessons in their parts, for the terminal, the page and the slides; and checks that keep the Markdown true. */
@NullMarked
package dev.poolcraft.kata.lesson;

import org.jspecify.annotations.NullMarked;
