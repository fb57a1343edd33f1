package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowContext;
import java.util.List;

/** A {@link ProcessWindowFunction}, whose context must be of its own inner class. */
@SuppressWarnings("unchecked")
public record ProcessCall<K, W extends Window, IN, OUT>(ProcessWindowFunction<IN, OUT, K, W> function)
        implements WindowCall<K, W, IN, OUT> {
    @Override
    public boolean hasWindowState() {
        return true;
    }

    @Override
    public void apply(K key, WindowContext<W> context, List<IN> input, Collector<OUT> out) throws Exception {
        function.process(key, (ProcessWindowFunction<IN, OUT, K, W>.Context) context, input, out);
    }

    @Override
    public void clear(WindowContext<W> context) throws Exception {
        function.clear((ProcessWindowFunction<IN, OUT, K, W>.Context) context);
    }

    @Override
    public WindowContext<W> contextFor(WindowContext<W> scope) {
        return function.new Context() {
            @Override
            public W window() {
                return scope.window();
            }

            @Override
            public long currentProcessingTime() {
                return scope.currentProcessingTime();
            }

            @Override
            public long currentWatermark() {
                return scope.currentWatermark();
            }

            @Override
            public KeyedStateStore windowState() {
                return scope.windowState();
            }

            @Override
            public KeyedStateStore globalState() {
                return scope.globalState();
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                scope.output(tag, value);
            }
        };
    }
}
