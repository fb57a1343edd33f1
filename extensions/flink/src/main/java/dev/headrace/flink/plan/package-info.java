/** A job in the form in which it travels to the cluster. */
@NullMarked
package dev.headrace.flink.plan;

import org.jspecify.annotations.NullMarked;
