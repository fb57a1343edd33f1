/** Serializers beside Fory, Kryo and Flink. */
@NullMarked
package dev.headrace.benchmarks.serializers;

import org.jspecify.annotations.NullMarked;
