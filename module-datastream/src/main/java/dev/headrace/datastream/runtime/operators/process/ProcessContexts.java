package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.process.CoProcessFunction;
import dev.headrace.datastream.process.KeyedCoProcessFunction;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.process.TimeDomain;
import dev.headrace.datastream.process.TimerService;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.state.KeyedStates;

/** The contexts of the process functions, which are inner classes of those. One object serves records and timers. */
final class ProcessContexts {
    private ProcessContexts() {}

    static <IN, OUT> ProcessFunction<IN, OUT>.OnTimerContext of(
            ProcessFunction<IN, OUT> function, Emitter<OUT> out, Timers timers) {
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
            public TimerService timerService() {
                return timers;
            }

            @Override
            public TimeDomain timeDomain() {
                return timers.firingDomain();
            }
        };
    }

    static <K, IN, OUT> KeyedProcessFunction<K, IN, OUT>.OnTimerContext of(
            KeyedProcessFunction<K, IN, OUT> function, Emitter<OUT> out, Timers timers, KeyedStates<K> keys) {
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

    static <IN1, IN2, OUT> CoProcessFunction<IN1, IN2, OUT>.OnTimerContext of(
            CoProcessFunction<IN1, IN2, OUT> function, Emitter<OUT> out, Timers timers) {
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
            public TimerService timerService() {
                return timers;
            }

            @Override
            public TimeDomain timeDomain() {
                return timers.firingDomain();
            }
        };
    }

    static <K, IN1, IN2, OUT> KeyedCoProcessFunction<K, IN1, IN2, OUT>.OnTimerContext of(
            KeyedCoProcessFunction<K, IN1, IN2, OUT> function, Emitter<OUT> out, Timers timers, KeyedStates<K> keys) {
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
}
