package dev.headrace.cep.operator;

import dev.headrace.cep.functions.PatternFlatSelectFunction;
import dev.headrace.cep.functions.PatternFlatTimeoutFunction;
import dev.headrace.cep.functions.PatternProcessFunction;
import dev.headrace.cep.functions.PatternSelectFunction;
import dev.headrace.cep.functions.PatternTimeoutFunction;
import dev.headrace.cep.functions.TimedOutPartialMatchHandler;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The users' functions for matches and time-outs, in one form.
 *
 * @param functions those that may be rich
 */
public record Handler<T, OUT>(
        OnMatch<T, OUT> onMatch, @Nullable OnTimeout<T> onTimeout, List<Object> functions) implements Serializable {
    /** As {@link PatternProcessFunction#processMatch}. */
    public interface OnMatch<T, OUT> extends Serializable {
        void handle(Map<String, List<T>> match, PatternProcessFunction.Context context, Collector<OUT> out)
                throws Exception;
    }

    /** As {@link TimedOutPartialMatchHandler}. */
    public interface OnTimeout<T> extends Serializable {
        void handle(Map<String, List<T>> match, PatternProcessFunction.Context context) throws Exception;
    }

    @SuppressWarnings("unchecked")
    public static <T, OUT> Handler<T, OUT> process(PatternProcessFunction<T, OUT> function) {
        OnTimeout<T> onTimeout = function instanceof TimedOutPartialMatchHandler<?> handler
                ? ((TimedOutPartialMatchHandler<T>) handler)::processTimedOutMatch
                : null;
        return new Handler<>(function::processMatch, onTimeout, List.of(function));
    }

    public static <T, OUT> Handler<T, OUT> select(PatternSelectFunction<T, OUT> function) {
        return new Handler<>((match, context, out) -> out.collect(function.select(match)), null, List.of(function));
    }

    public static <T, OUT> Handler<T, OUT> flatSelect(PatternFlatSelectFunction<T, OUT> function) {
        return new Handler<>((match, context, out) -> function.flatSelect(match, out), null, List.of(function));
    }

    public <L> Handler<T, OUT> withTimeouts(OutputTag<L> tag, PatternTimeoutFunction<T, L> function) {
        return with((match, context) -> context.output(tag, function.timeout(match, context.timestamp())), function);
    }

    public <L> Handler<T, OUT> withFlatTimeouts(OutputTag<L> tag, PatternFlatTimeoutFunction<T, L> function) {
        return with(
                (match, context) -> function.timeout(match, context.timestamp(), new SideCollector<>(tag, context)),
                function);
    }

    private Handler<T, OUT> with(OnTimeout<T> handler, Object function) {
        return new Handler<>(onMatch, handler, List.of(functions.get(0), function));
    }

    private record SideCollector<L>(OutputTag<L> tag, PatternProcessFunction.Context context) implements Collector<L> {
        @Override
        public void collect(L value) {
            context.output(tag, value);
        }
    }
}
