package dev.headrace.cep.rules;

import dev.headrace.cep.functions.EventComparator;
import dev.headrace.cep.operator.Events;
import dev.headrace.datastream.DataStream;

/** Finds patterns that arrive while the job runs: for each key of a keyed stream, else over the whole stream. */
public final class Rules {
    private Rules() {}

    /** Each record of {@code rules} is a JSON object that adds, replaces or removes a pattern. */
    public static <T> RuleStream<T> match(DataStream<T> input, DataStream<String> rules) {
        return new RuleStream<>(Events.of(input), rules, RuleSettings.defaults());
    }

    /** The comparator orders events that have the same timestamp. */
    public static <T> RuleStream<T> match(
            DataStream<T> input, DataStream<String> rules, EventComparator<T> comparator) {
        return new RuleStream<>(Events.of(input).orderedBy(comparator), rules, RuleSettings.defaults());
    }
}
