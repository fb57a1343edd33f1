package dev.headrace.serializers.builtin;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;

/** What a serializer knows of the place that it was made for, and its way to other serializers. */
public interface SerializerContext {
    TypeInformation<?> type();

    /** Nobody changes it. */
    SerializerConfig config();

    /** The field through which the type was first reached, for messages. */
    String path();

    /** The class whose loader finds stored class names. Holding a class that does not outlive it would be a leak. */
    Class<?> home();

    /** A new finder of the classes that bytes name here. */
    ClassFinder newClassFinder();

    /** The serializer of a type that is reached from here by {@code step}, such as {@code ".name"}. */
    BuiltinSerializer<Object> part(TypeInformation<?> type, String step);

    /** The serializer that writes any subtype of {@code declared} together with its class. */
    BuiltinSerializer<Object> selfDescribing(TypeInformation<?> declared);

    TypeSerializerSnapshot<Object> snapshot();

    /** As {@link TypeSerializer#readerFor}. */
    BuiltinSerializer<Object> readerFor(TypeSerializerSnapshot<?> stored);

    /** Reads values that were written under the known schema with this fingerprint. */
    BuiltinSerializer<Object> readerFor(long fingerprint) throws MalformedDataException;
}
