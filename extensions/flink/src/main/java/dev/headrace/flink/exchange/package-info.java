/** The bytes of our channels, carried by Flink's network. */
@NullMarked
package dev.headrace.flink.exchange;

import org.jspecify.annotations.NullMarked;
