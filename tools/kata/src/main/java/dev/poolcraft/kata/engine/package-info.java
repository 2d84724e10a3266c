/** Compiles the layers, runs their tests and works out how far a learner has come. */
@NullMarked
package dev.poolcraft.kata.engine;

import org.jspecify.annotations.NullMarked;
