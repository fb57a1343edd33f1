package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.process.TimeDomain;
import dev.headrace.datastream.process.TimerService;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.KeyedStateFunction;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;

/** The contexts of the broadcast process functions, which are inner classes of those. */
final class BroadcastContexts {
    private BroadcastContexts() {}

    static <IN1, IN2, OUT> BroadcastProcessFunction<IN1, IN2, OUT>.ReadOnlyContext reading(
            BroadcastProcessFunction<IN1, IN2, OUT> function, Emitter<OUT> out, Timers timers, BroadcastStates states) {
        return function.new ReadOnlyContext() {
            @Override
            public Long timestamp() {
                return out.timestamp();
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                out.output(tag, value);
            }

            @Override
            public long currentProcessingTime() {
                return timers.currentProcessingTime();
            }

            @Override
            public long currentWatermark() {
                return timers.currentWatermark();
            }

            @Override
            public <UK, UV> BroadcastState<UK, UV> getBroadcastState(MapStateDescriptor<UK, UV> descriptor) {
                return states.get(descriptor);
            }
        };
    }

    static <IN1, IN2, OUT> BroadcastProcessFunction<IN1, IN2, OUT>.Context writing(
            BroadcastProcessFunction<IN1, IN2, OUT> function, Emitter<OUT> out, Timers timers, BroadcastStates states) {
        return function.new Context() {
            @Override
            public Long timestamp() {
                return out.timestamp();
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                out.output(tag, value);
            }

            @Override
            public long currentProcessingTime() {
                return timers.currentProcessingTime();
            }

            @Override
            public long currentWatermark() {
                return timers.currentWatermark();
            }

            @Override
            public <UK, UV> BroadcastState<UK, UV> getBroadcastState(MapStateDescriptor<UK, UV> descriptor) {
                return states.get(descriptor);
            }
        };
    }

    static <K, IN1, IN2, OUT> KeyedBroadcastProcessFunction<K, IN1, IN2, OUT>.OnTimerContext reading(
            KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function,
            Emitter<OUT> out,
            Timers timers,
            BroadcastStates states,
            KeyedStates<K> keys) {
        return function.new OnTimerContext() {
            @Override
            public Long timestamp() {
                return out.timestamp();
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                out.output(tag, value);
            }

            @Override
            public long currentProcessingTime() {
                return timers.currentProcessingTime();
            }

            @Override
            public long currentWatermark() {
                return timers.currentWatermark();
            }

            @Override
            public <UK, UV> BroadcastState<UK, UV> getBroadcastState(MapStateDescriptor<UK, UV> descriptor) {
                return states.get(descriptor);
            }

            @Override
            public TimerService timerService() {
                return timers;
            }

            @Override
            public TimeDomain timeDomain() {
                return timers.firingDomain();
            }

            @Override
            public K getCurrentKey() {
                return keys.key();
            }
        };
    }

    static <K, IN1, IN2, OUT> KeyedBroadcastProcessFunction<K, IN1, IN2, OUT>.Context writing(
            KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function,
            Emitter<OUT> out,
            Timers timers,
            BroadcastStates states,
            KeyedStates<K> keys) {
        return function.new Context() {
            @Override
            public Long timestamp() {
                return out.timestamp();
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                out.output(tag, value);
            }

            @Override
            public long currentProcessingTime() {
                return timers.currentProcessingTime();
            }

            @Override
            public long currentWatermark() {
                return timers.currentWatermark();
            }

            @Override
            public <UK, UV> BroadcastState<UK, UV> getBroadcastState(MapStateDescriptor<UK, UV> descriptor) {
                return states.get(descriptor);
            }

            @Override
            public <VS, S extends State> void applyToKeyedState(
                    StateDescriptor<S, VS> descriptor, KeyedStateFunction<K, S> visitor) throws Exception {
                keys.forEachKey(descriptor, visitor);
            }
        };
    }
}
