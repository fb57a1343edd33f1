package dev.headrace.serializers.keys;

import dev.headrace.types.KeyEquivalence;

/** The base of the key equivalences, generated and not. */
abstract class Equivalence implements KeyEquivalence<Object> {
    Equivalence() {}

    /** Folds one more part into a salted hash. Not linear, so that collisions cannot be chosen without the salt. */
    static long mix(long sofar, long part) {
        long mixed = (sofar ^ part) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    /** Whether two tuples with the same fields are also the same to any subclass that they are of. */
    static boolean agreeAsSubclasses(Object first, Object second, Class<?> declared) {
        return (first.getClass() == declared && second.getClass() == declared)
                || (first.equals(second) && second.equals(first));
    }
}
