package dev.headrace.datastream.functions;

/** Names a record's key. It must give the same key, never null, each time it sees the same record. */
@FunctionalInterface
public interface KeySelector<IN, KEY> extends Function {
    KEY getKey(IN value) throws Exception;
}
