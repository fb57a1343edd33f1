/** Our sources as Flink sources. */
@NullMarked
package dev.headrace.flink.source;

import org.jspecify.annotations.NullMarked;
