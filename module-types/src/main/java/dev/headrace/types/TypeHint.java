package dev.headrace.types;

import org.jspecify.annotations.Nullable;

/** Keeps a generic type from erasure: {@code new TypeHint<Tuple2<String, Long>>() {}}. */
public abstract class TypeHint<T> {
    private final TypeInformation<T> type;

    protected TypeHint() {
        type = TypeExtractor.getTypeArgument(this, TypeHint.class, 0);
    }

    public final TypeInformation<T> getTypeInfo() {
        return type;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof TypeHint<?> that && type.equals(that.type);
    }

    @Override
    public final int hashCode() {
        return type.hashCode();
    }

    @Override
    public final String toString() {
        return "TypeHint: " + type;
    }
}
