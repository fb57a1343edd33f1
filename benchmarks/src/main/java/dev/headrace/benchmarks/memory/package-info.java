/** The binary sorter, and batch jobs that outgrow the heap. */
@NullMarked
package dev.headrace.benchmarks.memory;

import org.jspecify.annotations.NullMarked;
