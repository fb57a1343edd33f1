package dev.headrace.types;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings under which serializers are made. A serializer keeps those that were in force when it was made. */
public final class SerializerConfig implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final int DEFAULT_MAX_DEPTH = 1_000;
    public static final int DEFAULT_MAX_ELEMENTS = 1 << 30;

    private final LinkedHashMap<Class<?>, Class<?>> factories = new LinkedHashMap<>();
    private final LinkedHashMap<Class<?>, Class<?>> kryoSerializers = new LinkedHashMap<>();
    private @Nullable List<TypeInformation<?>> restriction;
    private boolean genericTypes = true;
    private int maxDepth = DEFAULT_MAX_DEPTH;
    private int maxElements = DEFAULT_MAX_ELEMENTS;

    public SerializerConfig() {}

    public SerializerConfig copy() {
        SerializerConfig copy = new SerializerConfig();
        copy.factories.putAll(factories);
        copy.kryoSerializers.putAll(kryoSerializers);
        copy.restriction = restriction;
        copy.genericTypes = genericTypes;
        copy.maxDepth = maxDepth;
        copy.maxElements = maxElements;
        return copy;
    }

    /** The serializer of any type, a custom one included, that accepts null and may be shared between threads. */
    public <T> TypeSerializer<T> serializerFor(TypeInformation<T> type) {
        return InstalledFactory.get().serializer(type, this);
    }

    /** As {@link TypeInformation#createComparator}, for the bytes of {@link #serializerFor}. */
    public <T> TypeComparator<T> comparatorFor(TypeInformation<T> type, boolean ascending, String... fieldPaths) {
        return InstalledFactory.get().comparator(type, this, ascending, List.of(fieldPaths));
    }

    /** As {@link TypeInformation#createFieldReader}, for the bytes of {@link #serializerFor}. */
    public <F> FieldReader<F> fieldReaderFor(TypeInformation<?> type, String path) {
        return InstalledFactory.get().fieldReader(type, this, path);
    }

    /** Whether types that have no serializer of their own fall back to Kryo, as by default, or are refused. */
    public SerializerConfig setGenericTypes(boolean allowed) {
        genericTypes = allowed;
        return this;
    }

    public boolean hasGenericTypesDisabled() {
        return !genericTypes;
    }

    /**
     * For bytes that you distrust: reading makes only the classes that these types declare, subclasses of those that are
     * not the JDK's, and the JDK's values and containers. By default a place that is declared as {@code Object} admits any
     * class.
     */
    public SerializerConfig restrictTo(List<? extends TypeInformation<?>> types) {
        restriction = List.copyOf(types);
        return this;
    }

    /** What was given to {@link #restrictTo}, or null. */
    public @Nullable List<TypeInformation<?>> getRestriction() {
        return restriction;
    }

    /** As if {@code type} were annotated with {@link TypeInfo}, for a class that you cannot change. */
    public <T> SerializerConfig registerTypeInfoFactory(Class<T> type, Class<? extends TypeInfoFactory<?>> factory) {
        factories.put(type, factory);
        return this;
    }

    /** Writes {@code type} and its subclasses with Kryo, through a subclass of Kryo's {@code Serializer}. */
    public SerializerConfig registerTypeWithKryoSerializer(Class<?> type, Class<?> serializer) {
        kryoSerializers.put(type, serializer);
        return this;
    }

    /** The registered Kryo serializer classes, by the class that they write. */
    public Map<Class<?>, Class<?>> getKryoSerializers() {
        return Collections.unmodifiableMap(kryoSerializers);
    }

    /** The registered {@link TypeInfoFactory} classes, by the class that they describe. */
    public Map<Class<?>, Class<?>> getTypeInfoFactories() {
        return Collections.unmodifiableMap(factories);
    }

    /** The description that the registrations put in the place of {@code type}, or {@code type} itself. */
    public TypeInformation<?> resolve(TypeInformation<?> type) {
        if (type.isCustom()) {
            return type;
        }
        Class<?> typeClass = type.getTypeClass();
        Class<?> factory = factories.get(typeClass);
        if (factory != null) {
            return TypeCatalog.fromFactory(factory, typeClass, type.getGenericParameters());
        }
        for (Class<?> registered : kryoSerializers.keySet()) {
            if (registered.isAssignableFrom(typeClass)) {
                return new GenericTypeInfo<>(typeClass);
            }
        }
        return type;
    }

    public int getMaxDepth() {
        return maxDepth;
    }

    /** How deeply values of recursive or undeclared types may nest. A higher limit may need a larger thread stack. */
    public SerializerConfig setMaxDepth(int levels) {
        maxDepth = positive(levels, "depth");
        return this;
    }

    public int getMaxElements() {
        return maxElements;
    }

    /** The most elements that one array, collection or map may have. */
    public SerializerConfig setMaxElements(int elements) {
        maxElements = positive(elements, "element");
        return this;
    }

    private static int positive(int limit, String name) {
        if (limit < 1) {
            throw new IllegalArgumentException("The " + name + " limit must be at least 1, not " + limit + ".");
        }
        return limit;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SerializerConfig that
                && genericTypes == that.genericTypes
                && maxDepth == that.maxDepth
                && maxElements == that.maxElements
                && Objects.equals(restriction, that.restriction)
                && factories.equals(that.factories)
                && kryoSerializers.equals(that.kryoSerializers);
    }

    @Override
    public int hashCode() {
        return Objects.hash(genericTypes, maxDepth, maxElements, restriction, factories, kryoSerializers);
    }
}
