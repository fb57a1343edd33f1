package dev.headrace.types;

/** Reads and replaces one field, possibly nested, of the values of a type. It may be shared between threads. */
public interface FieldAccessor<T, F> {
    TypeInformation<F> fieldType();

    F get(T value);

    /** Returns {@code value} with the field replaced: the same object where it is mutable, otherwise a new one. */
    T with(T value, F field);
}
