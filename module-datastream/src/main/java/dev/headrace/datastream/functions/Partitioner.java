package dev.headrace.datastream.functions;

/** Chooses, from 0, the subtask that gets the records with a key. */
@FunctionalInterface
public interface Partitioner<K> extends Function {
    int partition(K key, int numPartitions);
}
