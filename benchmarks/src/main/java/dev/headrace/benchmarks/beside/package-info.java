/** Runs the portable jobs on each engine, and compares results and times. */
@NullMarked
package dev.headrace.benchmarks.beside;

import org.jspecify.annotations.NullMarked;
