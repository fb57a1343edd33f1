package dev.headrace.jdbc.column;

/** How much of a number or time may be lost on its way into a column. */
public enum Exactness {
    /** Nothing, as for a key. */
    WHOLE,
    /** Only what lies below a microsecond, which the JVM's clock gives and hardly any column holds. */
    MICROSECONDS,
    /** Whatever the database rounds away. */
    ROUNDED
}
