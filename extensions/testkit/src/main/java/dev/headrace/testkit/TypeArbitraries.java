package dev.headrace.testkit;

import static java.util.Objects.requireNonNull;

import dev.headrace.types.TypeInformation;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Derives a jqwik {@link Arbitrary} from a type: {@code TypeArbitraries.of(Order.class)}. */
public final class TypeArbitraries {
    private TypeArbitraries() {}

    public static <T> Arbitrary<T> of(Class<T> type) {
        return of(TypeInformation.of(type));
    }

    /** Values that are never null themselves, but hold nulls and edge cases. They shrink towards fewer elements. */
    public static <T> Arbitrary<T> of(TypeInformation<T> type) {
        return of(type, Map.of());
    }

    /** As {@link #of(TypeInformation)}, with generators for custom types, Kryo types and classes with strict constructors. */
    public static <T> Arbitrary<T> of(TypeInformation<T> type, Map<Class<?>, Function<Random, ?>> generators) {
        RandomValues values = new RandomValues(generators);
        return Combinators.combine(
                        Arbitraries.integers().between(0, RandomValues.LARGEST_SIZE),
                        Arbitraries.randomValue(Random::nextLong))
                .as((size, seed) -> type.getTypeClass()
                        .cast(requireNonNull(
                                values.next(type, new Random(seed), size), "The type has no value but null.")));
    }
}
