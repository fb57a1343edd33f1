package dev.headrace.cep.rules;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.PatternStream;
import dev.headrace.cep.functions.RuleError;
import dev.headrace.cep.functions.RuleMatch;
import dev.headrace.cep.functions.RuleMatchFunction;
import dev.headrace.cep.nfa.Condition;
import dev.headrace.cep.operator.Events;
import dev.headrace.cep.operator.TimelessOperator;
import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.datastream.CustomOperators;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;

/** A stream and the rules to match on it, which still need the function for the matches. Each setting returns a new one. */
public final class RuleStream<T> {
    private final Events<T> events;
    private final DataStream<String> rules;
    private final RuleSettings<T> settings;

    RuleStream(Events<T> events, DataStream<String> rules, RuleSettings<T> settings) {
        this.events = events;
        this.rules = requireNonNull(rules, "rules");
        this.settings = settings;
    }

    /** As {@link PatternStream#inEventTime}. */
    public RuleStream<T> inEventTime() {
        return new RuleStream<>(events.inEventTime(true), rules, settings);
    }

    /** As {@link PatternStream#inProcessingTime}. */
    public RuleStream<T> inProcessingTime() {
        return new RuleStream<>(events.inEventTime(false), rules, settings);
    }

    /** As {@link PatternStream#sideOutputLateData}. */
    public RuleStream<T> sideOutputLateData(OutputTag<T> tag) {
        return new RuleStream<>(events.lateTo(tag), rules, settings);
    }

    /** If one key has more partial matches of one rule, they are dropped, and the rule is reported. The default is 100,000. */
    public RuleStream<T> maxPartialMatches(int limit) {
        return new RuleStream<>(events.limitedTo(limit), rules, settings);
    }

    /**
     * A rule takes effect at its record's timestamp, not on arrival, so that a replay gives the same matches. The stream of
     * rules then needs watermarks, and holds back event time like any input.
     */
    public RuleStream<T> rulesInEventTime() {
        return new RuleStream<>(events, rules, settings.asTimed());
    }

    /** Lets rules use the condition, as <code>{"condition": "name"}</code>. */
    public RuleStream<T> withCondition(String name, IterativeCondition<T> condition) {
        return new RuleStream<>(events, rules, settings.withCondition(name, Condition.of(condition)));
    }

    /** Unless something reads this side output, bad rules are logged. */
    public RuleStream<T> sideOutputErrors(OutputTag<RuleError> tag) {
        return new RuleStream<>(events, rules, settings.withErrors(requireNonNull(tag, "tag")));
    }

    /** For the partial matches whose time has run out. */
    public RuleStream<T> sideOutputTimeouts(OutputTag<RuleMatch<T>> tag) {
        return new RuleStream<>(events, rules, settings.withTimeouts(requireNonNull(tag, "tag")));
    }

    public <R> SingleOutputStreamOperator<R> process(RuleMatchFunction<T, R> function) {
        return process(
                function,
                TypeExtractor.getOutputType(
                        function, RuleMatchFunction.class, 1, events.stream().getType()));
    }

    public <R> SingleOutputStreamOperator<R> process(RuleMatchFunction<T, R> function, TypeInformation<R> type) {
        if (settings.timed() && !events.eventTime()) {
            throw new InvalidProgramException("rulesInEventTime() cannot go with inProcessingTime(). Leave one out.");
        }
        DataStream<String> changes = settings.timed()
                ? rules
                : CustomOperators.add(rules, "Rules", rules.getType(), TimelessOperator::new)
                        .setParallelism(rules.getParallelism());
        return events.match("Rule Matches", type, changes.broadcast(), RuleMatching.plan(settings, function));
    }
}
