/** What runs in a TaskManager: the host of a chain, and the Flink operators around it. */
@NullMarked
package dev.headrace.flink.task;

import org.jspecify.annotations.NullMarked;
