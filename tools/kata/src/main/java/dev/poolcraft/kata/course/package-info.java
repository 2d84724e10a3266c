/** The course as its files declare it: katas, their steps and each step's gaps. */
@NullMarked
package dev.poolcraft.kata.course;

import org.jspecify.annotations.NullMarked;
