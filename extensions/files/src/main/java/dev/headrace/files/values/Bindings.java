package dev.headrace.files.values;

import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.TypeInformation;
import java.util.HashMap;
import java.util.Map;

/** The bindings of one format's types, which are costly to make and so serve all its files. Any thread may ask. */
public final class Bindings {
    private final Map<TypeInformation<?>, RecordBinding<?>> byType = new HashMap<>();

    @SuppressWarnings("unchecked")
    public synchronized <T> RecordBinding<T> of(TypeInformation<T> type) {
        return (RecordBinding<T>)
                byType.computeIfAbsent(type, key -> RecordBinding.of(key, JacksonAnnotations.namesIn(key)));
    }

    /** What an {@code Optional} holds, or the type itself. */
    public static TypeInformation<?> contentOf(TypeInformation<?> type) {
        return type instanceof OptionalTypeInfo<?> ? type.getTypeArguments().get(0) : type;
    }

    /** Why a record's constructor refused the values. */
    public static String refusal(RuntimeException thrown) {
        return BadValue.printable(
                thrown instanceof IllegalArgumentException && thrown.getMessage() != null
                        ? thrown.getMessage()
                        : "the constructor threw " + thrown);
    }
}
