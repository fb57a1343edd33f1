package dev.headrace.cep;

import dev.headrace.cep.functions.EventComparator;
import dev.headrace.cep.operator.Events;
import dev.headrace.datastream.DataStream;

/** Finds patterns in a stream: for each key of a keyed stream, else over the whole stream, in one subtask. */
public final class CEP {
    private CEP() {}

    public static <T> PatternStream<T> pattern(DataStream<T> input, Pattern<T, ?> pattern) {
        return new PatternStream<>(Events.of(input), pattern);
    }

    /** The comparator orders events that have the same timestamp. */
    public static <T> PatternStream<T> pattern(
            DataStream<T> input, Pattern<T, ?> pattern, EventComparator<T> comparator) {
        return new PatternStream<>(Events.of(input).orderedBy(comparator), pattern);
    }
}
