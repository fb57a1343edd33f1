package dev.headrace.serializers.provider;

import dev.headrace.types.TypeInformation;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was generated for a type without keeping any class loader alive. An entry hangs on the class, among
 * those that the type mentions, whose loader dies first.
 */
final class TypeCache {
    private static final ClassValue<ConcurrentMap<Key, Object>> ENTRIES = new ClassValue<>() {
        @Override
        protected ConcurrentMap<Key, Object> computeValue(Class<?> anchor) {
            return new ConcurrentHashMap<>();
        }
    };

    private TypeCache() {}

    /** The cached result for the type and purpose. Threads that race each generate, and all get the first result. */
    static Object get(TypeInformation<?> type, String purpose, Supplier<Object> generator) {
        Class<?> anchor = anchor(type, TypeCache.class);
        if (anchor == null) {
            return generator.get();
        }
        ConcurrentMap<Key, Object> entries = ENTRIES.get(anchor);
        Key key = new Key(type, purpose);
        Object known = entries.get(key);
        if (known != null) {
            return known;
        }
        // Not computeIfAbsent: generating a type asks for those of its fields.
        Object generated = generator.get();
        return Objects.requireNonNullElse(entries.putIfAbsent(key, generated), generated);
    }

    /** The class whose loader descends from all the others', or null if two loaders are unrelated. */
    private static @Nullable Class<?> anchor(TypeInformation<?> type, @Nullable Class<?> sofar) {
        if (sofar == null) {
            return null;
        }
        Class<?> own = type.getTypeClass();
        Class<?> anchor = outlives(own, sofar) ? sofar : outlives(sofar, own) ? own : null;
        for (TypeInformation<?> argument : type.getTypeArguments()) {
            anchor = anchor(argument, anchor);
        }
        return anchor;
    }

    private static boolean outlives(Class<?> elder, Class<?> younger) {
        ClassLoader loader = younger.getClassLoader();
        while (loader != null && loader != elder.getClassLoader()) {
            loader = loader.getParent();
        }
        return loader == elder.getClassLoader();
    }

    // Written out: a record's own methods are linked at first use, which costs start-up time.
    private record Key(TypeInformation<?> type, String purpose) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && type.equals(that.type) && purpose.equals(that.purpose);
        }

        @Override
        public int hashCode() {
            return 31 * type.hashCode() + purpose.hashCode();
        }
    }
}
