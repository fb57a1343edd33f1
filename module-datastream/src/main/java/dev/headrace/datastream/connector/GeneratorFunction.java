package dev.headrace.datastream.connector;

import dev.headrace.datastream.functions.Function;

/** Makes the record for an index of a {@link DataGeneratorSource}. Each subtask opens and closes its own copy. */
@FunctionalInterface
public interface GeneratorFunction<T, O> extends Function {
    default void open(SourceReaderContext context) throws Exception {}

    O map(T value) throws Exception;

    default void close() throws Exception {}
}
