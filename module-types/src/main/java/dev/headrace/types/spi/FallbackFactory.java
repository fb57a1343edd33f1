package dev.headrace.types.spi;

import dev.headrace.types.TypeSerializer;
import java.util.function.Supplier;

/** The service that serializes classes which nothing else covers. The module {@code dev.headrace.kryo} provides it. */
public interface FallbackFactory {
    /** A serializer for one thread, which never sees null and is always given exactly one value's bytes. */
    TypeSerializer<Object> serializer(Class<?> declared, FallbackHost host);

    /** Makes instances whose fields are all zero or null, without running a constructor. */
    Supplier<Object> blankInstances(Class<?> type);
}
