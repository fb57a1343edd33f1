package dev.headrace.formats.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationContext;

/** A deserializer that may go by {@link KeyedObjects}. */
interface Keyed {
    /** Null if Jackson alone matches the keys. */
    @Nullable
    KeyedObjects objects(DeserializationContext context);
}
