package dev.headrace.testkit;

import dev.headrace.serializers.inspect.Instances;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Array;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares values by all that a serializer must keep, whether or not their classes have an {@code equals}. */
final class SameContent {
    // Pairs that are being compared further up, and so count as equal: this ends cycles.
    private final IdentityHashMap<Object, Object> assumed = new IdentityHashMap<>();

    private SameContent() {}

    static boolean of(@Nullable Object first, @Nullable Object second) {
        return new SameContent().same(first, second);
    }

    private boolean same(@Nullable Object first, @Nullable Object second) {
        if (first == null || second == null || first == second) {
            return first == second;
        }
        if (assumed.get(first) == second) {
            return true;
        }
        assumed.put(first, second);
        boolean same = compare(first, second);
        assumed.remove(first);
        return same;
    }

    private boolean compare(Object first, Object second) {
        if (first instanceof Double one && second instanceof Double other) {
            return Double.doubleToRawLongBits(one) == Double.doubleToRawLongBits(other);
        }
        if (first instanceof Float one && second instanceof Float other) {
            return Float.floatToRawIntBits(one) == Float.floatToRawIntBits(other);
        }
        if (first instanceof Row one
                && second instanceof Row other
                && (one.getFieldNames(false) != null || other.getFieldNames(false) != null)) {
            return one.getKind() == other.getKind()
                    && Stream.of(one, other)
                            .flatMap(row ->
                                    Objects.<Set<String>>requireNonNullElse(row.getFieldNames(true), Set.of()).stream())
                            .allMatch(name -> same(one.getField(name), other.getField(name)));
        }
        if (TypeExtractor.classOf(first) != TypeExtractor.classOf(second)
                && !(first instanceof Collection<?> && second instanceof Collection<?>)) {
            return false;
        }
        if (Instances.isConstant(first)) {
            return false;
        }
        if (first instanceof URL) {
            // Its equals would ask a name server.
            return first.toString().equals(second.toString());
        }
        List<@Nullable Object> these = parts(first);
        List<@Nullable Object> those = parts(second);
        if (these == null || those == null) {
            // Some classes of the JDK, such as StringBuilder, show their content only as text.
            return first.equals(second)
                    || (!TypeInformation.of(TypeExtractor.classOf(first)).isBasicType()
                            && first.toString().equals(second.toString()));
        }
        boolean unordered = first instanceof Set<?>
                || first instanceof Map<?, ?>
                || first instanceof PriorityQueue<?>
                || first instanceof PriorityBlockingQueue<?>;
        return these.size() == those.size()
                && (unordered
                        ? matchInAnyOrder(these, those)
                        : IntStream.range(0, these.size()).allMatch(i -> same(these.get(i), those.get(i))));
    }

    private boolean matchInAnyOrder(List<@Nullable Object> these, List<@Nullable Object> those) {
        for (Object part : these) {
            int match = IntStream.range(0, those.size())
                    .filter(i -> same(part, those.get(i)))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                return false;
            }
            those.remove(match);
        }
        return true;
    }

    /** What the value is made of, or null if only its {@code equals} knows. */
    static @Nullable List<@Nullable Object> parts(Object value) {
        List<@Nullable Object> parts = new ArrayList<>();
        if (value instanceof Collection<?> collection) {
            parts.addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, content) -> parts.add(Arrays.asList(key, content)));
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(parts::add);
        } else if (value instanceof Row row) {
            parts.add(row.getKind());
            IntStream.range(0, row.getArity()).forEach(position -> parts.add(row.getField(position)));
        } else if (value.getClass().isArray()) {
            IntStream.range(0, Array.getLength(value)).forEach(index -> parts.add(Array.get(value, index)));
        } else {
            return EncodedTypeInfo.isEncoded(value.getClass())
                            || new GenericTypeInfo<>(value.getClass()).hasHiddenState()
                    ? null
                    : Instances.fieldsOf(value);
        }
        return parts;
    }
}
