package dev.headrace.serializers.keys;

import dev.headrace.serializers.builtin.Depth;
import dev.headrace.serializers.bytecode.PerClass;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.Row;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keys whose class is only known from each value. A class that cannot be a key is refused when it first occurs. */
final class RuntimeEquivalence extends Equivalence {
    private static final PerClass<KeyEquivalence<Object>> BY_CLASS = new PerClass<>() {
        @Override
        protected KeyEquivalence<Object> compute(Class<?> type) {
            return create(type);
        }
    };

    @Override
    public int hash(@Nullable Object key) {
        if (key == null || isPlain(key)) {
            return Objects.hashCode(key);
        }
        int[] depth = Depth.counter();
        try {
            return nested(key, ++depth[0]).hash(comparable(key));
        } finally {
            depth[0]--;
        }
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        if (first == null || second == null || isPlain(first)) {
            return Objects.equals(first, second);
        }
        if (familyOf(first) != familyOf(second)) {
            return first.equals(second) && second.equals(first);
        }
        int[] depth = Depth.counter();
        try {
            return nested(first, ++depth[0]).equivalent(comparable(first), comparable(second));
        } finally {
            depth[0]--;
        }
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        // Any key that gets here has had its hash taken, and so is within the depth limit.
        return key == null ? mix(salt, 0) : nested(key, 0).saltedHash(comparable(key), salt);
    }

    private static boolean isPlain(Object key) {
        return key instanceof String || key instanceof Long || key instanceof Integer;
    }

    /** The key, or for a row a list of its kind and fields. */
    private static Object comparable(Object key) {
        if (!(key instanceof Row row)) {
            return key;
        }
        List<@Nullable Object> parts = new ArrayList<>(List.of(row.getKind()));
        Set<String> names = row.getFieldNames(false);
        if (names == null) {
            IntStream.range(0, row.getArity()).forEach(position -> parts.add(row.getField(position)));
        } else {
            new TreeSet<>(names).forEach(name -> Collections.addAll(parts, name, row.getField(name)));
        }
        return parts;
    }

    private static Class<?> familyOf(Object key) {
        if (key instanceof Collection<?> || key instanceof Map<?, ?>) {
            return key instanceof Map<?, ?> ? Map.class : Collection.class;
        }
        return key instanceof Object[] ? Object[].class : TypeExtractor.classOf(key);
    }

    private static KeyEquivalence<Object> nested(Object key, int depth) {
        Class<?> family = key instanceof Row ? Collection.class : familyOf(key);
        if (depth > SerializerConfig.DEFAULT_MAX_DEPTH) {
            throw new InvalidTypesException(
                    "A key of " + family.getName() + " contains itself, or is nested beyond the depth limit of "
                            + SerializerConfig.DEFAULT_MAX_DEPTH + ".");
        }
        return BY_CLASS.get(family);
    }

    @SuppressWarnings("unchecked")
    private static KeyEquivalence<Object> create(Class<?> type) {
        if (type == Object.class) {
            throw OwnHashCodes.refusal("a plain Object", "it equals nothing but itself");
        }
        return (KeyEquivalence<Object>) TypeInformation.of(type).createKeyEquivalence();
    }
}
