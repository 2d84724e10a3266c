/** What makes a kata's plain Maven build run in course order and end with one thing to do. */
@NullMarked
package dev.poolcraft.testkit.maven;

import org.jspecify.annotations.NullMarked;
