package dev.headrace.datastream.spi.support;

/**
 * Boxes for {@code Output.collectLong}. Escape analysis gives up on {@code Long.valueOf}, which may return a cached
 * object, but removes a {@link #fresh} box. Cached numbers keep their identity, as users' code may count on, and need a
 * call of their own: a box that could be either kind stays on the heap.
 */
public final class Boxes {
    private Boxes() {}

    public static boolean isCached(long number) {
        return number >= Byte.MIN_VALUE && number <= Byte.MAX_VALUE;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T canonical(long number) {
        return (T) Long.valueOf(number);
    }

    @SuppressWarnings({
        "unchecked",
        "deprecation",
        "removal",
        "BoxedPrimitiveConstructor",
        "TypeParameterUnusedInFormals"
    })
    public static <T> T fresh(long number) {
        return (T) new Long(number);
    }
}
