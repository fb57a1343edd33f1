/** A real Kafka broker inside this JVM. */
@NullMarked
package dev.headrace.kafka.broker;

import org.jspecify.annotations.NullMarked;
