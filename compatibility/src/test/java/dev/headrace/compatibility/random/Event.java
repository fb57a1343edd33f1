package dev.headrace.compatibility.random;

import dev.headrace.types.TypeInformation;

/** The record of every stream in a random job. Its value is a digest of all that went into it. */
public record Event(int key, long value) {
    static final TypeInformation<Event> TYPE = TypeInformation.of(Event.class);

    /** Depends on both numbers and on their order. */
    static long mix(long first, long second) {
        long mixed = (first * 0x9E3779B97F4A7C15L + second) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 29);
    }

    Event with(long more) {
        return new Event(key, mix(value, more));
    }

    /** True for about one event in so many. */
    boolean isOneIn(int many, long salt) {
        return Math.floorMod(mix(value, salt), many) == 0;
    }
}
