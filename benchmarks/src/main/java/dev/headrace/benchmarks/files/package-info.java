/** Typed reading of CSV and JSON, beside the bare libraries. */
@NullMarked
package dev.headrace.benchmarks.files;

import org.jspecify.annotations.NullMarked;
