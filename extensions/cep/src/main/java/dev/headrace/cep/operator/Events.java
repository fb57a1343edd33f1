package dev.headrace.cep.operator;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.functions.EventComparator;
import dev.headrace.datastream.CustomOperators;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import org.jspecify.annotations.Nullable;

/** A stream, and how its events are to reach the matcher. */
public record Events<T>(
        DataStream<T> stream,
        @Nullable EventComparator<T> comparator,
        boolean eventTime,
        @Nullable OutputTag<T> lateTag,
        int limit) {
    private static final int DEFAULT_LIMIT = 100_000;

    public static <T> Events<T> of(DataStream<T> stream) {
        return new Events<>(stream, null, true, null, DEFAULT_LIMIT);
    }

    public Events<T> orderedBy(EventComparator<T> order) {
        return new Events<>(stream, order, eventTime, lateTag, limit);
    }

    public Events<T> inEventTime(boolean chosen) {
        return new Events<>(stream, comparator, chosen, lateTag, limit);
    }

    public Events<T> lateTo(OutputTag<T> tag) {
        return new Events<>(stream, comparator, eventTime, requireNonNull(tag, "tag"), limit);
    }

    public Events<T> limitedTo(int partialMatches) {
        if (partialMatches < 1) {
            throw new IllegalArgumentException(
                    "The limit on partial matches must be at least 1, not " + partialMatches + ".");
        }
        return new Events<>(stream, comparator, eventTime, lateTag, partialMatches);
    }

    public <R> SingleOutputStreamOperator<R> match(
            String name, TypeInformation<R> type, @Nullable DataStream<String> rules, Matching.Plan<T, R> plan) {
        KeyedStream<T, ?> keyed =
                stream instanceof KeyedStream<T, ?> given ? given : stream.keyBy(new OneKey<>(), Types.INT);
        OperatorFactory<T, R> factory = PatternOperator.factory(intakeOf(keyed), plan);
        SingleOutputStreamOperator<R> result = rules == null
                ? CustomOperators.add(keyed, name, type, factory)
                : CustomOperators.add(keyed, rules, name, type, factory);
        return stream instanceof KeyedStream<?, ?> ? result : result.forceNonParallel();
    }

    private <K> Intake<K, T> intakeOf(KeyedStream<T, K> keyed) {
        return new Intake<>(
                keyed.getKeyType(),
                keyed.getKeySelector(),
                keyed.getType(),
                comparator,
                eventTime,
                new LateRecords<>(lateTag),
                limit);
    }

    private static final class OneKey<T> implements KeySelector<T, Integer> {
        private static final long serialVersionUID = 1L;

        @Override
        public Integer getKey(T event) {
            return 0;
        }
    }
}
