package dev.headrace.datastream.runtime.lookup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.CompositeType;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings a key to the form in which caches compare it: a {@code Long} for one whole number, and otherwise a string.
 * So all caches agree on what is equal, a key cannot change while it is cached, and hash maps can sort colliding keys.
 *
 * <p><b>Thread:</b> one at a time.
 */
final class KeyForm {
    private final List<TypeInformation<?>> types;
    // Empty if the value is its own only part.
    private final List<FieldAccessor<Object, Object>> accessors;
    private final boolean plain;
    private final boolean[] padded;
    private final List<TypeSerializer<Object>> serializers = new ArrayList<>();
    private final DataOutputSerializer buffer = new DataOutputSerializer(32);

    private KeyForm(List<TypeInformation<?>> types, List<FieldAccessor<Object, Object>> accessors) {
        this.types = types;
        this.accessors = accessors;
        for (TypeInformation<?> type : types) {
            if (!type.isBasicType() && !type.getTypeClass().isEnum() && type.getTypeClass() != byte[].class) {
                throw new InvalidProgramException(
                        "A %s cannot be part of a lookup key. Use numbers, strings, dates and times, UUIDs, enums or byte[]."
                                .formatted(type));
            }
        }
        padded = new boolean[types.size()];
        plain = types.size() == 1 && (isWhole(types.get(0)) || types.get(0).getTypeClass() == String.class);
    }

    /** For values that are keys: single ones, or composites whose fields are the parts. */
    static KeyForm ofWhole(TypeInformation<?> type) {
        return type instanceof CompositeType<?> composite
                ? ofFields(type, List.of(composite.getFieldNames()))
                : new KeyForm(List.of(type), List.of());
    }

    @SuppressWarnings("unchecked")
    static KeyForm ofFields(TypeInformation<?> type, List<String> fields) {
        List<TypeInformation<?>> types = new ArrayList<>();
        List<FieldAccessor<Object, Object>> accessors = new ArrayList<>();
        for (String field : fields) {
            FieldAccessor<Object, Object> accessor = ((TypeInformation<Object>) type).createFieldAccessor(field);
            accessors.add(accessor);
            types.add(accessor.fieldType());
        }
        return new KeyForm(types, accessors);
    }

    static boolean comparable(TypeInformation<?> first, TypeInformation<?> second) {
        return first.getTypeClass() == second.getTypeClass() || (isWhole(first) && isWhole(second));
    }

    private static boolean isWhole(TypeInformation<?> type) {
        Class<?> kind = type.getTypeClass();
        return kind == Long.class || kind == Integer.class || kind == Short.class || kind == Byte.class;
    }

    List<TypeInformation<?>> partTypes() {
        return types;
    }

    /** From now on, spaces at the end of this part do not count. */
    void ignorePaddingOf(int part) {
        padded[part] = types.get(part).getTypeClass() == String.class;
    }

    /** Null if the value or one of its parts is. */
    @Nullable
    Object keyOf(@Nullable Object value) throws IOException {
        if (value == null) {
            return null;
        }
        return plain ? plainKey(accessors.isEmpty() ? value : accessors.get(0).get(value)) : keyOfParts(partsOf(value));
    }

    private @Nullable Object plainKey(@Nullable Object part) {
        if (part instanceof Number number) {
            return part instanceof Long ? part : (Object) number.longValue();
        }
        return part != null && padded[0] ? unpadded((String) part) : part;
    }

    private static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    /** As in SQL, 1.0 equals 1.00, and an instant is the same at any offset. */
    private Object canonical(int position, Object part) {
        if (part instanceof BigDecimal exact) {
            return exact.stripTrailingZeros();
        } else if (part instanceof OffsetDateTime time) {
            return time.withOffsetSameInstant(ZoneOffset.UTC);
        }
        return padded[position] ? unpadded((String) part) : part;
    }

    private List<?> partsOf(Object value) {
        if (accessors.isEmpty()) {
            return List.of(value);
        }
        List<@Nullable Object> parts = new ArrayList<>(accessors.size());
        for (FieldAccessor<Object, Object> accessor : accessors) {
            parts.add(accessor.get(value));
        }
        return parts;
    }

    @Nullable
    Object keyOfParts(List<?> parts) throws IOException {
        if (parts.size() != types.size()) {
            throw new IllegalArgumentException("The key has " + types.size() + " parts, not " + parts.size() + ".");
        }
        if (plain) {
            return plainKey(parts.get(0));
        }
        buffer.clear();
        for (int i = 0; i < types.size(); i++) {
            Object part = parts.get(i);
            if (part == null) {
                return null;
            }
            if (isWhole(types.get(i))) {
                buffer.writeLong(((Number) part).longValue());
            } else {
                serializer(i).serialize(canonical(i, part), buffer);
            }
        }
        return new String(buffer.getSharedBuffer(), 0, buffer.length(), ISO_8859_1);
    }

    @SuppressWarnings("unchecked")
    private TypeSerializer<Object> serializer(int part) {
        while (serializers.size() <= part) {
            serializers.add(
                    (TypeSerializer<Object>) types.get(serializers.size()).createSerializer());
        }
        return serializers.get(part);
    }

    /** The parts of a key without nulls, in the classes of the other form. A number too wide for its class is cut. */
    List<Object> partsFor(KeyForm other, Object value) {
        List<Object> converted = new ArrayList<>();
        for (Object part : partsOf(value)) {
            Class<?> wanted = other.types.get(converted.size()).getTypeClass();
            if (wanted == Long.class) {
                converted.add(((Number) part).longValue());
            } else if (wanted == Integer.class) {
                converted.add(((Number) part).intValue());
            } else if (wanted == Short.class) {
                converted.add(((Number) part).shortValue());
            } else if (wanted == Byte.class) {
                converted.add(((Number) part).byteValue());
            } else {
                converted.add(requireNonNull(part));
            }
        }
        return converted;
    }
}
