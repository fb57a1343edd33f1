/** Our types as Flink sees them. Flink's snapshots name some of these classes, so they must stay where they are. */
@NullMarked
package dev.headrace.flink.types;

import org.jspecify.annotations.NullMarked;
