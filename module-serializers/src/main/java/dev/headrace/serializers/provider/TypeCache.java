package dev.headrace.serializers.provider;

import dev.headrace.serializers.bytecode.PerClass;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was generated for a type without keeping any class loader alive. An entry hangs on the class, among
 * those that the type and the settings mention, whose loader dies first.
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
    static Object get(
            Class<?> home,
            TypeInformation<?> type,
            String purpose,
            SerializerConfig config,
            Supplier<Object> generator) {
        ConcurrentMap<Key, Object> entries = ENTRIES.get(home);
        Key key = new Key(type, purpose, config);
        Object known = entries.get(key);
        if (known != null) {
            return known;
        }
        // Not computeIfAbsent: generating a type asks for those of its fields.
        Object generated = generator.get();
        for (Class<?> mentioned : classesOf(type, config)) {
            if (!PerClass.outlives(mentioned, home)) {
                return generated;
            }
        }
        return Objects.requireNonNullElse(entries.putIfAbsent(key, generated), generated);
    }

    /** The class that the type's entries hang on. A type with undeclared parts also sees what its owner's loader sees. */
    static Class<?> home(TypeInformation<?> type, SerializerConfig config, @Nullable Class<?> owner) {
        Class<?> home = owner != null && hasUndeclaredParts(type) ? owner : TypeCache.class;
        for (Class<?> mentioned : classesOf(type, config)) {
            home = PerClass.outlives(mentioned, home) ? home : mentioned;
        }
        return home;
    }

    private static boolean hasUndeclaredParts(TypeInformation<?> type) {
        for (TypeInformation<?> argument : type.getTypeArguments()) {
            if (hasUndeclaredParts(argument)) {
                return true;
            }
        }
        return type instanceof GenericTypeInfo<?> || type instanceof EncodedTypeInfo<?>;
    }

    private static List<Class<?>> classesOf(TypeInformation<?> type, SerializerConfig config) {
        List<Class<?>> classes = new ArrayList<>();
        collect(type, config, classes);
        for (TypeInformation<?> declared :
                Objects.requireNonNullElse(config.getRestriction(), List.<TypeInformation<?>>of())) {
            collect(declared, config, classes);
        }
        classes.addAll(config.getTypeInfoFactories().keySet());
        classes.addAll(config.getTypeInfoFactories().values());
        classes.addAll(config.getKryoSerializers().keySet());
        classes.addAll(config.getKryoSerializers().values());
        return classes;
    }

    private static void collect(TypeInformation<?> type, SerializerConfig config, List<Class<?>> classes) {
        classes.add(type.getTypeClass());
        if (type.isCustom()) {
            classes.add(type.getClass());
            classes.add(type.createSerializer(config).getClass());
        }
        for (TypeInformation<?> argument : type.getTypeArguments()) {
            collect(argument, config, classes);
        }
        if (type instanceof PojoTypeInfo<?> pojo) {
            for (TypeInformation<?> stated : pojo.getStatedTypes().values()) {
                collect(stated, config, classes);
            }
        }
    }

    // Written out: a record's own methods are linked at first use, which costs start-up time.
    private record Key(TypeInformation<?> type, String purpose, SerializerConfig config) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && type.equals(that.type)
                    && purpose.equals(that.purpose)
                    && config.equals(that.config);
        }

        @Override
        public int hashCode() {
            return 31 * type.hashCode() + purpose.hashCode();
        }
    }
}
