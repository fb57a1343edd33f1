package dev.headrace.testkit;

import dev.headrace.types.Either;
import dev.headrace.types.Row;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import dev.headrace.types.tuple.Tuple3;
import java.time.Duration;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Composes types at random out of every kind that needs no fallback. */
final class RandomTypes {
    enum Level {
        LOW,
        HIGH
    }

    record Empty() {}

    record Pair<A, B>(A first, B second, char mark) {}

    sealed interface Tree<T> {}

    record Leaf<T>(T value) implements Tree<T> {}

    record Branch<T>(Tree<T> left, Tree<T> right) implements Tree<T> {}

    static class Entity {
        long id;
    }

    static class Bean<T> extends Entity {
        T content;
        Float ratio;
        Bean<T> next;
    }

    record Sorted(
            SortedMap<String, Level> map,
            TreeSet<Long> set,
            EnumMap<Level, String> byLevel,
            EnumSet<Level> levels,
            PriorityQueue<Integer> queue) {}

    static final List<TypeInformation<?>> LEAVES = Stream.<Class<?>>of(
                    Boolean.class,
                    Byte.class,
                    Short.class,
                    Character.class,
                    Integer.class,
                    Long.class,
                    Float.class,
                    Double.class,
                    String.class,
                    Void.class,
                    java.math.BigInteger.class,
                    java.math.BigDecimal.class,
                    java.util.UUID.class,
                    java.util.Date.class,
                    java.sql.Date.class,
                    java.sql.Time.class,
                    java.sql.Timestamp.class,
                    java.util.OptionalInt.class,
                    java.util.OptionalLong.class,
                    java.util.OptionalDouble.class,
                    java.time.Instant.class,
                    Duration.class,
                    java.time.Period.class,
                    java.time.LocalDate.class,
                    java.time.LocalTime.class,
                    java.time.LocalDateTime.class,
                    java.time.OffsetTime.class,
                    java.time.OffsetDateTime.class,
                    java.time.ZonedDateTime.class,
                    java.time.Year.class,
                    java.time.YearMonth.class,
                    java.time.MonthDay.class,
                    java.time.ZoneId.class,
                    java.time.ZoneOffset.class,
                    boolean[].class,
                    byte[].class,
                    short[].class,
                    char[].class,
                    int[].class,
                    long[].class,
                    float[].class,
                    double[].class,
                    Level.class,
                    Empty.class,
                    Sorted.class,
                    Object.class,
                    Number.class,
                    Row.class)
            .<TypeInformation<?>>map(TypeInformation::of)
            .toList();

    private static final List<Class<?>> GENERIC = List.of(
            List.class,
            Set.class,
            Collection.class,
            Deque.class,
            LinkedList.class,
            Map.class,
            LinkedHashMap.class,
            ConcurrentHashMap.class,
            Optional.class,
            Either.class,
            Tuple2.class,
            Tuple3.class,
            Pair.class,
            Tree.class,
            Bean.class);

    private RandomTypes() {}

    static TypeInformation<?> next(Random random, int depth) {
        int choice = random.nextInt(GENERIC.size() + 4);
        if (depth == 0 || choice < 2) {
            return LEAVES.get(random.nextInt(LEAVES.size()));
        }
        if (choice < 4) {
            return choice == 2
                    ? Types.OBJECT_ARRAY(next(random, depth - 1))
                    : Types.ROW(next(random, depth - 1), next(random, depth - 1));
        }
        Class<?> generic = GENERIC.get(choice - 4);
        return TypeExtractor.getForClass(
                generic,
                Stream.<TypeInformation<?>>generate(() -> next(random, depth - 1))
                        .limit(generic.getTypeParameters().length)
                        .toList());
    }
}
