package dev.headrace.types;

import java.io.Serializable;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of a Java type, generic arguments included. Equal descriptions share one serializer.
 *
 * <p>Get one from {@link #of(Class)}, from a {@link TypeHint} or from {@link Types}.
 */
public abstract class TypeInformation<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Class<T> typeClass;
    private final List<TypeInformation<?>> typeArguments;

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
    public final Class<T> getTypeClass() {
        return typeClass;
    }

    /** The types between the angle brackets, or an array's component type. */
    public final List<TypeInformation<?>> getTypeArguments() {
        return typeArguments;
    }

    /** The serializer for this type, generated on first use. */
    public final TypeSerializer<T> createSerializer() {
        return InstalledFactory.get().serializer(this);
    }

    /** Hashing and equality for keys of this type. Throws {@link InvalidTypesException} if it cannot be a key. */
    public final KeyEquivalence<T> createKeyEquivalence() {
        return InstalledFactory.get().keyEquivalence(this);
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
                && typeClass == that.typeClass
                && typeArguments.equals(that.typeArguments);
    }

    @Override
    public int hashCode() {
        return 31 * typeClass.getName().hashCode() + typeArguments.hashCode();
    }

    /** The type as it would be written in Java, without packages. */
    @Override
    public String toString() {
        StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (TypeInformation<?> argument : typeArguments) {
            arguments.add(argument.toString());
        }
        return typeClass.getSimpleName() + arguments.toString();
    }
}
