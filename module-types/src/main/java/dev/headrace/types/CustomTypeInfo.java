package dev.headrace.types;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class and the serializer that its user supplied. */
final class CustomTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    private final Class<T> type;
    private final TypeSerializer<T> serializer;
    private final @Nullable TypeComparator<T> comparator;

    CustomTypeInfo(Class<T> type, TypeSerializer<T> serializer, @Nullable TypeComparator<T> comparator) {
        this.comparator = comparator;
        this.type = type;
        this.serializer = serializer;
    }

    @Override
    public Class<T> getTypeClass() {
        return type;
    }

    @Override
    public TypeSerializer<T> createSerializer(SerializerConfig config) {
        return serializer.duplicate();
    }

    @Override
    public @Nullable TypeComparator<T> customComparator() {
        return comparator;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CustomTypeInfo<?> that
                && type == that.type
                && areSame(serializer, that.serializer)
                && areSame(comparator, that.comparator);
    }

    @Override
    public int hashCode() {
        return type.getName().hashCode();
    }

    /** A factory makes new instances on each call, and those of a class without fields are all alike. */
    private static boolean areSame(@Nullable Object first, @Nullable Object second) {
        return Objects.equals(first, second)
                || (first != null
                        && second != null
                        && first.getClass() == second.getClass()
                        && PojoShape.storedFields(first.getClass()).isEmpty());
    }
}
