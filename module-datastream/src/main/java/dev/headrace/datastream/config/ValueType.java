package dev.headrace.datastream.config;

/** How the values of an option are written as text, which is how a {@link Configuration} holds them. */
interface ValueType<T> {
    /** Throws {@link IllegalArgumentException} with what was expected. */
    T parse(String text);

    String format(T value);
}
