package dev.headrace.serializers.copies;

import org.jspecify.annotations.Nullable;

/** Tells how much heap a copy of a value would keep alive, so that copies can be queued within a budget. */
public interface Weighing<T> {
    /** Stands for any greater weight, and for one that only serializing would tell. Two thousand of these fit an int. */
    int HEAVY = 1 << 20;

    /** An object's header, or an array's. */
    int HEADER = 16;

    /**
     * An estimate in bytes, at most {@link #HEAVY}. What the value shares with others counts in full. A value of the wrong
     * class is heavy or throws, since a copy would let it through.
     */
    int weigh(@Nullable T value);
}
