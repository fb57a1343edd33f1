package dev.headrace.types;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of a Java type, generic arguments included. Equal descriptions share one serializer.
 *
 * <p>Get one from {@link #of(Class)}, from a {@link TypeHint} or from {@link Types}. For a format of your own, use
 * {@link Types#CUSTOM}, or extend this class and override {@link #createSerializer(SerializerConfig)}.
 */
public abstract class TypeInformation<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final @Nullable Class<T> typeClass;
    private final List<TypeInformation<?>> typeArguments;

    /** For a custom description, which overrides {@link #getTypeClass}, and {@code equals} if it has parameters. */
    protected TypeInformation() {
        typeClass = null;
        typeArguments = List.of();
    }

    TypeInformation(Class<T> typeClass, List<? extends TypeInformation<?>> typeArguments) {
        this.typeClass = typeClass;
        this.typeArguments = List.copyOf(typeArguments);
    }

    public static <T> TypeInformation<T> of(Class<T> type) {
        return TypeExtractor.getForClass(type);
    }

    public static <T> TypeInformation<T> of(TypeHint<T> hint) {
        return hint.getTypeInfo();
    }

    /** The class of the values; the box, for a primitive. */
    public Class<T> getTypeClass() {
        if (typeClass == null) {
            throw new InvalidTypesException(getClass().getName() + " must override getTypeClass().");
        }
        return typeClass;
    }

    /** The types between the angle brackets, an array's component type, or the field types of a tuple or row. */
    public final List<TypeInformation<?>> getTypeArguments() {
        return typeArguments;
    }

    /** The type arguments by the names of their parameters, as a {@link TypeInfoFactory} gets them. */
    public Map<String, TypeInformation<?>> getGenericParameters() {
        return TypeCatalog.byParameter(getTypeClass(), typeArguments);
    }

    /** Whether this description brings its own serializer. */
    public final boolean isCustom() {
        return typeClass == null;
    }

    /** Whether erasure left {@code Object} in this type, so that a {@link TypeHint} would give a faster serializer. */
    public final boolean isErased() {
        for (TypeInformation<?> argument : typeArguments) {
            if (argument.isErased()) {
                return true;
            }
        }
        return this instanceof GenericTypeInfo<?> && (typeClass == Object.class || typeClass == Row.class);
    }

    public boolean isBasicType() {
        return this instanceof BasicTypeInfo<?>;
    }

    public boolean isTupleType() {
        return this instanceof TupleTypeInfo<?>;
    }

    /** The number of direct fields; 1 for a type that is not composite. */
    public int getArity() {
        return 1;
    }

    /** The number of fields once nested composites are flattened. A composite inside itself counts as one. */
    public int getTotalFields() {
        return 1;
    }

    /** For the {@code equals} of a custom description: whether the other is of its class. */
    public boolean canEqual(@Nullable Object other) {
        return getClass().isInstance(other);
    }

    /** Whether {@link #createComparator} accepts this type. */
    public boolean isSortKeyType() {
        try {
            createComparator(true);
            return true;
        } catch (InvalidTypesException e) {
            return false;
        }
    }

    /** Whether {@link #createKeyEquivalence} accepts this type. */
    public boolean isKeyType() {
        try {
            createKeyEquivalence();
            return true;
        } catch (InvalidTypesException e) {
            return false;
        }
    }

    /** The serializer for this type under the default settings, generated on first use. */
    public final TypeSerializer<T> createSerializer() {
        return new SerializerConfig().serializerFor(this);
    }

    /** The serializer for this type. A custom description returns its own, which need not accept null. */
    public TypeSerializer<T> createSerializer(SerializerConfig config) {
        if (isCustom()) {
            throw new InvalidTypesException(
                    getClass().getName() + " must override createSerializer(SerializerConfig).");
        }
        return config.serializerFor(this);
    }

    /** Hashing and equality for keys of this type. Throws {@link InvalidTypesException} if it cannot be a key. */
    public KeyEquivalence<T> createKeyEquivalence() {
        return InstalledFactory.get().keyEquivalence(this);
    }

    /** The order of this type's values or, if paths are given, of those fields. Throws {@link InvalidTypesException} if there is none. */
    public final TypeComparator<T> createComparator(boolean ascending, String... fieldPaths) {
        return new SerializerConfig().comparatorFor(this, ascending, fieldPaths);
    }

    /** The ascending order that a custom description brings. Without one, its class's {@code compareTo} serves. */
    public @Nullable TypeComparator<T> customComparator() {
        return null;
    }

    /** Reads the field at {@code path} from what {@link #createSerializer()} wrote. */
    public final <F> FieldReader<F> createFieldReader(String path) {
        return new SerializerConfig().fieldReaderFor(this, path);
    }

    /** Access to the field at {@code path}, such as {@code "f1"} or {@code "customer.age"}; {@code "*"} is the whole value. */
    public final <F> FieldAccessor<T, F> createFieldAccessor(String path) {
        return InstalledFactory.get().fieldAccessor(this, path);
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // One Java class can be described in more than one way.
    public boolean equals(@Nullable Object other) {
        return other instanceof TypeInformation<?> that
                && getClass() == that.getClass()
                && getTypeClass() == that.getTypeClass()
                && typeArguments.equals(that.typeArguments);
    }

    @Override
    public int hashCode() {
        return 31 * getTypeClass().getName().hashCode() + typeArguments.hashCode();
    }

    /** The type as it would be written in Java, without packages. */
    @Override
    public String toString() {
        StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (TypeInformation<?> argument : typeArguments) {
            arguments.add(argument.toString());
        }
        return getTypeClass().getSimpleName() + arguments.toString();
    }
}
