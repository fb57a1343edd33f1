package dev.headrace.datastream.windowing;

import dev.headrace.datastream.spi.support.Nulls;
import org.jspecify.annotations.Nullable;

/** A record of either side of a window join or co-group, as its assigner, trigger and evictor see it. */
public record TaggedUnion<T1, T2>(
        boolean isOne, @Nullable T1 first, @Nullable T2 second) {
    public static <T1, T2> TaggedUnion<T1, T2> one(T1 value) {
        return new TaggedUnion<>(true, value, null);
    }

    public static <T1, T2> TaggedUnion<T1, T2> two(T2 value) {
        return new TaggedUnion<>(false, null, value);
    }

    public boolean isTwo() {
        return !isOne;
    }

    /** Null if this is a record of the second stream. */
    public T1 getOne() {
        return Nulls.asRecord(first);
    }

    /** Null if this is a record of the first stream. */
    public T2 getTwo() {
        return Nulls.asRecord(second);
    }
}
