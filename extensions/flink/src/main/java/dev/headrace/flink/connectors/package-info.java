/** Flink's own sources and sinks within our jobs. */
@NullMarked
package dev.headrace.flink.connectors;

import org.jspecify.annotations.NullMarked;
