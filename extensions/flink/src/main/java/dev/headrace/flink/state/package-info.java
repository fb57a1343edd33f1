/** Our snapshots inside Flink's. */
@NullMarked
package dev.headrace.flink.state;

import org.jspecify.annotations.NullMarked;
