package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Function;
import dev.headrace.datastream.windowing.AllWindowFunction;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowContext;
import dev.headrace.datastream.windowing.WindowFunction;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the user's window functions, of which there are many kinds, one form. */
public interface WindowCall<K, W extends Window, IN, OUT> extends PlanPart {
    /** The user's object, which may have a life cycle. */
    Function function();

    /** What {@link #apply} and {@link #clear} want as their context. Asked once. */
    default WindowContext<W> contextFor(WindowContext<W> scope) {
        return scope;
    }

    /** Whether the function can keep state for a window. */
    default boolean hasWindowState() {
        return false;
    }

    void apply(K key, WindowContext<W> context, List<IN> input, Collector<OUT> out) throws Exception;

    default void clear(WindowContext<W> context) throws Exception {}

    /** A {@link WindowFunction}. */
    record Apply<K, W extends Window, IN, OUT>(WindowFunction<IN, OUT, K, W> function)
            implements WindowCall<K, W, IN, OUT> {
        @Override
        public void apply(K key, WindowContext<W> context, List<IN> input, Collector<OUT> out) throws Exception {
            function.apply(key, context.window(), input, out);
        }
    }

    /** An {@link AllWindowFunction}. */
    record ApplyAll<K, W extends Window, IN, OUT>(AllWindowFunction<IN, OUT, W> function)
            implements WindowCall<K, W, IN, OUT> {
        @Override
        public void apply(K key, WindowContext<W> context, List<IN> input, Collector<OUT> out) throws Exception {
            function.apply(context.window(), input, out);
        }
    }

    @Override
    default List<@Nullable Object> parts() {
        return Arrays.asList(function());
    }
}
