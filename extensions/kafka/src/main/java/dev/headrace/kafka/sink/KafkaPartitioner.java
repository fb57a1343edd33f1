package dev.headrace.kafka.sink;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Picks the partition for a record, in place of the producer's choice by key. */
@FunctionalInterface
public interface KafkaPartitioner<T> extends Serializable {
    /** Called once on each subtask's copy, with its index and the sink's parallelism. */
    default void open(int parallelInstanceId, int parallelInstances) {}

    int partition(T record, byte @Nullable [] key, byte @Nullable [] value, String targetTopic, int[] partitions);
}
