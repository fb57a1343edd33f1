package dev.headrace.cep;

import dev.headrace.cep.functions.EventComparator;
import dev.headrace.cep.rules.RuleSettings;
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

    /** Each record of {@code rules} is a JSON object that adds, replaces or removes a pattern while the job runs. */
    public static <T> RuleStream<T> rules(DataStream<T> input, DataStream<String> rules) {
        return new RuleStream<>(Events.of(input), rules, RuleSettings.defaults());
    }

    public static <T> RuleStream<T> rules(
            DataStream<T> input, DataStream<String> rules, EventComparator<T> comparator) {
        return new RuleStream<>(Events.of(input).orderedBy(comparator), rules, RuleSettings.defaults());
    }
}
