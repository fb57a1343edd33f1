package dev.headrace.serializers.builtin;

import dev.headrace.types.TypeInformation;

/** Counts, per thread, how deeply recursive and undeclared types are nested. Nothing else can nest without bound. */
public final class Depth {
    // An array, so that no thread keeps a class of this library alive.
    private static final ThreadLocal<int[]> LEVELS = ThreadLocal.withInitial(() -> new int[1]);

    private Depth() {}

    /** The current thread's counter, which the caller increments and, in a finally block, decrements. */
    public static int[] counter() {
        return LEVELS.get();
    }

    public static String exceeded(TypeInformation<?> type, int limit) {
        return "A " + type + " contains itself, or is nested beyond the depth limit of " + limit
                + " or the thread's stack. Flatten it into a list, or see SerializerConfig.setMaxDepth.";
    }
}
