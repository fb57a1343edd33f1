/** The Kafka source and sink beside Kafka's own clients, on a broker in the same JVM. */
@NullMarked
package dev.headrace.benchmarks.kafka;

import org.jspecify.annotations.NullMarked;
