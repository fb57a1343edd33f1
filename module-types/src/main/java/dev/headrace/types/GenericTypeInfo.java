package dev.headrace.types;

import java.util.List;

/** A type of which only the class is known: {@code Object}, an erased type variable, or a class with no usable shape. */
public final class GenericTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    static final GenericTypeInfo<Object> UNKNOWN = new GenericTypeInfo<>(Object.class);

    public GenericTypeInfo(Class<T> type) {
        super(type, List.of());
    }
}
