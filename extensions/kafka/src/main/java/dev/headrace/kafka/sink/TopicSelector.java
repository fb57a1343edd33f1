package dev.headrace.kafka.sink;

import java.io.Serializable;
import java.util.function.Function;

/** Names the topic for a record. */
@FunctionalInterface
public interface TopicSelector<T> extends Function<T, String>, Serializable {}
