/**
 * Reads and edits the layers' Java source. JavaParser only says where things are; every change is a splice into the
 * original text, so nothing else in a file moves.
 */
@NullMarked
package dev.poolcraft.kata.source;

import org.jspecify.annotations.NullMarked;
