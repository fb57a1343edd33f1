/** One small job for each feature that the other benchmarks leave out. */
@NullMarked
package dev.headrace.benchmarks.portable.features;

import org.jspecify.annotations.NullMarked;
