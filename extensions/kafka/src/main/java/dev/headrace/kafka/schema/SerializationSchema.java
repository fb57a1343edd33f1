package dev.headrace.kafka.schema;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a record into the bytes of a message's key or value. Each subtask has its own copy. */
@FunctionalInterface
public interface SerializationSchema<T> extends Serializable {
    /** Called once, before the first record. */
    default void open(InitializationContext context) throws Exception {}

    /** Null gives a message with no key, or a tombstone. */
    byte @Nullable [] serialize(T element);

    /** Where the schema runs. */
    @FunctionalInterface
    interface InitializationContext {
        ClassLoader getUserCodeClassLoader();
    }
}
