package dev.headrace.cep;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.functions.PatternFlatSelectFunction;
import dev.headrace.cep.functions.PatternFlatTimeoutFunction;
import dev.headrace.cep.functions.PatternProcessFunction;
import dev.headrace.cep.functions.PatternSelectFunction;
import dev.headrace.cep.functions.PatternTimeoutFunction;
import dev.headrace.cep.operator.Events;
import dev.headrace.cep.operator.FixedMatching;
import dev.headrace.cep.operator.Handler;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;

/** A pattern on a stream, which still needs the function for its matches. Each setting returns a new one. */
public final class PatternStream<T> {
    private final Events<T> events;
    private final Pattern<T, ?> pattern;

    PatternStream(Events<T> events, Pattern<T, ?> pattern) {
        this.events = events;
        this.pattern = requireNonNull(pattern, "pattern");
    }

    /** The default. Events wait for the watermark, and are matched in the order of their timestamps. */
    public PatternStream<T> inEventTime() {
        return new PatternStream<>(events.inEventTime(true), pattern);
    }

    /** Events are matched as they arrive. */
    public PatternStream<T> inProcessingTime() {
        return new PatternStream<>(events.inEventTime(false), pattern);
    }

    /** An event is late if its timestamp is not above the watermark. */
    public PatternStream<T> sideOutputLateData(OutputTag<T> tag) {
        return new PatternStream<>(events.lateTo(tag), pattern);
    }

    /** The job fails if one key has more partial matches than this. The default is 100,000. */
    public PatternStream<T> maxPartialMatches(int limit) {
        return new PatternStream<>(events.limitedTo(limit), pattern);
    }

    public <R> SingleOutputStreamOperator<R> process(PatternProcessFunction<T, R> function) {
        return process(function, outputType(function, PatternProcessFunction.class));
    }

    public <R> SingleOutputStreamOperator<R> process(PatternProcessFunction<T, R> function, TypeInformation<R> type) {
        return match(type, Handler.process(function));
    }

    public <R> SingleOutputStreamOperator<R> select(PatternSelectFunction<T, R> function) {
        return select(function, outputType(function, PatternSelectFunction.class));
    }

    public <R> SingleOutputStreamOperator<R> select(PatternSelectFunction<T, R> function, TypeInformation<R> type) {
        return match(type, Handler.select(function));
    }

    /** What {@code onTimeout} makes of timed-out partial matches goes to the side output. */
    public <L, R> SingleOutputStreamOperator<R> select(
            OutputTag<L> timedOut, PatternTimeoutFunction<T, L> onTimeout, PatternSelectFunction<T, R> function) {
        return select(timedOut, onTimeout, outputType(function, PatternSelectFunction.class), function);
    }

    public <L, R> SingleOutputStreamOperator<R> select(
            OutputTag<L> timedOut,
            PatternTimeoutFunction<T, L> onTimeout,
            TypeInformation<R> type,
            PatternSelectFunction<T, R> function) {
        return match(type, Handler.select(function).withTimeouts(timedOut, onTimeout));
    }

    public <R> SingleOutputStreamOperator<R> flatSelect(PatternFlatSelectFunction<T, R> function) {
        return flatSelect(function, outputType(function, PatternFlatSelectFunction.class));
    }

    public <R> SingleOutputStreamOperator<R> flatSelect(
            PatternFlatSelectFunction<T, R> function, TypeInformation<R> type) {
        return match(type, Handler.flatSelect(function));
    }

    /** What {@code onTimeout} makes of timed-out partial matches goes to the side output. */
    public <L, R> SingleOutputStreamOperator<R> flatSelect(
            OutputTag<L> timedOut,
            PatternFlatTimeoutFunction<T, L> onTimeout,
            PatternFlatSelectFunction<T, R> function) {
        return flatSelect(timedOut, onTimeout, outputType(function, PatternFlatSelectFunction.class), function);
    }

    public <L, R> SingleOutputStreamOperator<R> flatSelect(
            OutputTag<L> timedOut,
            PatternFlatTimeoutFunction<T, L> onTimeout,
            TypeInformation<R> type,
            PatternFlatSelectFunction<T, R> function) {
        return match(type, Handler.flatSelect(function).withFlatTimeouts(timedOut, onTimeout));
    }

    private <R> TypeInformation<R> outputType(Object function, Class<?> contract) {
        return TypeExtractor.getOutputType(
                function, contract, 1, events.stream().getType());
    }

    private <R> SingleOutputStreamOperator<R> match(TypeInformation<R> type, Handler<T, R> handler) {
        return events.match("Pattern", type, null, FixedMatching.plan(pattern.toSequence(), handler));
    }
}
