package dev.headrace.serializers.bytecode;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Something that is worked out once for each class, and keeps no loader alive: neither the class's, nor this library's
 * where the class outlives it. Threads that race may each work it out.
 */
public abstract class PerClass<V> {
    private final Map<Class<?>, V> ofElders = new ConcurrentHashMap<>();
    private final ClassValue<V> ofOthers = new ClassValue<>() {
        @Override
        protected V computeValue(Class<?> type) {
            return compute(type);
        }
    };

    protected abstract V compute(Class<?> type);

    public final V get(Class<?> type) {
        V known = ofElders.get(type);
        if (known != null) {
            return known;
        }
        if (!outlives(type, PerClass.class)) {
            return ofOthers.get(type);
        }
        // Not computeIfAbsent: one class may ask for another.
        V computed = compute(type);
        return Objects.requireNonNullElse(ofElders.putIfAbsent(type, computed), computed);
    }

    /** Whether the first class's loader lives at least as long as the second's. */
    public static boolean outlives(Class<?> elder, Class<?> younger) {
        ClassLoader loader = younger.getClassLoader();
        while (loader != null && loader != elder.getClassLoader()) {
            loader = loader.getParent();
        }
        return loader == elder.getClassLoader();
    }
}
