package dev.headrace.datastream.state;

/** Visits one piece of state for every key that has it. */
@FunctionalInterface
public interface KeyedStateFunction<K, S extends State> {
    void process(K key, S state) throws Exception;
}
