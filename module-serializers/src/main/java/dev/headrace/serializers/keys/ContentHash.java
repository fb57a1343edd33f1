package dev.headrace.serializers.keys;

import dev.headrace.memory.LittleEndian;
import dev.headrace.serializers.bytecode.PerClass;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.TypeExtractor;
import java.io.File;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A salted hash of all that can be read of a value and counts in its {@code equals}, for values whose own
 * {@code hashCode} may collide. Equal values get the same one in every JVM; what cannot be read adds nothing.
 */
final class ContentHash {
    /** Parts below this add nothing, which also ends a cycle. */
    private static final int DEEPEST = 8;

    private static final PerClass<List<Field>> COMPARED = new PerClass<>() {
        @Override
        protected List<Field> compute(Class<?> type) {
            List<Field> fields = OwnHashCodes.hasMadeEquals(type)
                    ? Reflection.instanceFields(type)
                    : EqualsReader.of(type).fields();
            return fields.stream().filter(Field::trySetAccessible).toList();
        }
    };

    private ContentHash() {}

    static long of(@Nullable Object value, long salt) {
        return of(value, salt, 0);
    }

    static long ofBytes(byte[] bytes, long salt) {
        long hash = Equivalence.mix(salt, bytes.length);
        int next = 0;
        for (; next + Long.BYTES <= bytes.length; next += Long.BYTES) {

            hash = mixWhole(hash, LittleEndian.getLong(bytes, next));
        }
        for (; next < bytes.length; next++) {
            hash = Equivalence.mix(hash, bytes[next]);
        }
        return hash;
    }

    private static long of(@Nullable Object value, long salt, int depth) {
        if (value == null || depth > DEEPEST) {
            return Equivalence.mix(salt, 0);
        }
        if (value instanceof String text) {
            return StringEquivalence.saltedHashOf(text, salt);
        }
        if (value instanceof Enum<?> constant) {
            return of(constant.name(), salt, depth);
        }
        if (value instanceof byte[] bytes) {
            return ofBytes(bytes, salt);
        }
        if (value instanceof Set<?> || value instanceof Map<?, ?>) {
            return ofUnordered(value, salt, depth);
        }
        long hash = salt;
        for (Object part : partsOf(value)) {
            hash = part instanceof Long number ? mixWhole(hash, number) : of(part, hash, depth + 1);
        }
        return hash;
    }

    /** In halves, since a difference in the highest bit alone would pass the multiplication unmixed. */
    private static long mixWhole(long hash, long number) {
        return Equivalence.mix(Equivalence.mix(hash, number >>> Integer.SIZE), number & 0xFFFFFFFFL);
    }

    private static long ofUnordered(Object value, long salt, int depth) {

        long sum = 0;
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                sum += of(entry.getValue(), of(entry.getKey(), salt, depth + 1), depth + 1);
            }
        } else {
            for (Object element : (Set<?>) value) {
                sum += of(element, salt, depth + 1);
            }
        }
        return Equivalence.mix(salt, sum);
    }

    private static List<?> partsOf(Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        if (value.getClass().isArray() || value instanceof Optional<?>) {
            return Arrays.asList(SequenceEquivalence.elements(value));
        }
        if (Reflection.isInJdk(value.getClass())) {
            return partsOfValue(value);
        }
        List<@Nullable Object> parts = new ArrayList<>();
        for (Field field : COMPARED.get(value.getClass())) {
            parts.add(Reflection.get(field, value));
        }
        return parts;
    }

    @SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano", "JavaDurationGetSecondsGetNano"})
    private static List<?> partsOfValue(Object value) {
        if (value instanceof Double || value instanceof Float) {
            // A field that is compared with == holds the two zeros equal.
            return List.of(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            return List.of(((Number) value).longValue());
        } else if (value instanceof UUID id) {
            return List.of(id.getMostSignificantBits(), id.getLeastSignificantBits());
        } else if (value instanceof Instant instant) {
            return List.of(instant.getEpochSecond(), (long) instant.getNano());
        } else if (value instanceof BigInteger whole) {
            return List.of(whole.toByteArray());
        } else if (value instanceof BigDecimal number) {
            return List.of(number.unscaledValue().toByteArray(), (long) number.scale());
        } else if (value instanceof Date date) {
            return List.of(date.getTime());
        } else if (value instanceof InetAddress address) {
            return List.of(address.getAddress());
        } else if (value instanceof InetSocketAddress socket) {
            return Arrays.asList(socket.getAddress(), (long) socket.getPort());
        } else if (value instanceof URI uri) {
            // Equal ones may differ in their case, and in what they leave out.
            return Stream.of(
                            uri.isOpaque() ? uri.getRawSchemeSpecificPart() : uri.getRawPath(),
                            uri.getHost(),
                            uri.getRawQuery(),
                            uri.getRawFragment())
                    .map(part -> String.valueOf(part).toLowerCase(Locale.ROOT))
                    .toList();
        } else if (value instanceof BitSet bits) {
            return List.of(bits.toByteArray());
        }
        boolean spelledOnce = BasicTypeInfo.getInfoFor(TypeExtractor.classOf(value)) != null && !(value instanceof URL);
        boolean ignoresCase = (value instanceof File || value instanceof Path) && File.separatorChar != '/';
        return spelledOnce && !ignoresCase ? List.of(value.toString()) : List.of();
    }
}
