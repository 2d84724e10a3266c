/** The commands that change a learner's files, and the backups that let none of them lose anything. */
@NullMarked
package dev.poolcraft.kata.work;

import org.jspecify.annotations.NullMarked;
