/** State larger than the heap. */
@NullMarked
package dev.headrace.benchmarks.rocksdb;

import org.jspecify.annotations.NullMarked;
