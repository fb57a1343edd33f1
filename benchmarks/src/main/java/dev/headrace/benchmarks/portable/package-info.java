/** Jobs written against Flink's API. Headrace runs the same sources with their imports changed. */
@NullMarked
package dev.headrace.benchmarks.portable;

import org.jspecify.annotations.NullMarked;
