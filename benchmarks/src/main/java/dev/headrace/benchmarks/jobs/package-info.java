/** Whole jobs, through the public API. */
@NullMarked
package dev.headrace.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
