package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.CoFlatMapFunction;
import dev.headrace.datastream.functions.CoMapFunction;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.functions.FlatMapFunction;
import dev.headrace.datastream.functions.JoinFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.process.CoProcessFunction;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedCoProcessFunction;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.rich.RichFunction;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one step of a job does. {@code IN} is the type of its first input. */
public sealed interface OperatorPlan<IN, OUT> extends PlanPart
        permits WindowPlan,
                OperatorPlan.Read,
                OperatorPlan.Write,
                OperatorPlan.AssignTime,
                OperatorPlan.Map,
                OperatorPlan.FlatMap,
                OperatorPlan.Filter,
                OperatorPlan.CoMap,
                OperatorPlan.CoFlatMap,
                OperatorPlan.PlainProcess,
                OperatorPlan.CoProcess,
                OperatorPlan.KeyedProcess,
                OperatorPlan.KeyedCoProcess,
                OperatorPlan.BroadcastProcess,
                OperatorPlan.KeyedBroadcastProcess,
                OperatorPlan.WithKey,
                OperatorPlan.RollingFold,
                OperatorPlan.IntervalJoin,
                OperatorPlan.LookupJoin,
                OperatorPlan.Async,
                OperatorPlan.Custom {
    /** Whether a function has a runtime context, and so needs {@link WithKey} behind {@code keyBy}. */
    static boolean mayUseKeyedState(Object function) {
        return function instanceof RichFunction || function instanceof CheckpointedFunction;
    }

    /** Reads a source. */
    record Read<T>(Source<T, ?> source, WatermarkStrategy<T> strategy) implements OperatorPlan<Void, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(source, strategy);
        }
    }

    /** Writes to a sink. */
    record Write<T>(Sink<T> sink) implements OperatorPlan<T, Void> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(sink);
        }
    }

    /** Replaces timestamps and watermarks. */
    record AssignTime<T>(WatermarkStrategy<T> strategy) implements OperatorPlan<T, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(strategy);
        }
    }

    /** Applies a map function. */
    record Map<IN, OUT>(MapFunction<IN, OUT> function) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function);
        }
    }

    /** Applies a flat-map function. */
    record FlatMap<IN, OUT>(FlatMapFunction<IN, OUT> function) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function);
        }
    }

    /** Applies a filter. */
    record Filter<T>(FilterFunction<T> function) implements OperatorPlan<T, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function);
        }
    }

    /** Maps two inputs. */
    record CoMap<IN, OUT>(CoMapFunction<IN, ?, OUT> function) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function);
        }
    }

    /** Flat-maps two inputs. */
    record CoFlatMap<IN, OUT>(CoFlatMapFunction<IN, ?, OUT> function) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function);
        }
    }

    /** Applies a process function, which has timers if there is a key type. */
    record PlainProcess<IN, OUT>(
            ProcessFunction<IN, OUT> function, @Nullable TypeInformation<?> keyType) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, keyType);
        }
    }

    /** The same for two inputs. */
    record CoProcess<IN, OUT>(
            CoProcessFunction<IN, ?, OUT> function,
            @Nullable TypeInformation<?> keyType) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, keyType);
        }
    }

    /** Applies a process function that sees its key. */
    record KeyedProcess<K, IN, OUT>(KeyedProcessFunction<K, IN, OUT> function, TypeInformation<K> keyType)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, keyType);
        }
    }

    /** The same for two inputs. */
    record KeyedCoProcess<K, IN, OUT>(KeyedCoProcessFunction<K, IN, ?, OUT> function, TypeInformation<K> keyType)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, keyType);
        }
    }

    /** Applies a process function whose second input writes broadcast state. */
    record BroadcastProcess<IN, OUT>(
            BroadcastProcessFunction<IN, ?, OUT> function, List<MapStateDescriptor<?, ?>> states)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, states);
        }
    }

    /** The same where the first input has keys. */
    record KeyedBroadcastProcess<K, IN, OUT>(
            KeyedBroadcastProcessFunction<K, IN, ?, OUT> function,
            TypeInformation<K> keyType,
            List<MapStateDescriptor<?, ?>> states)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, keyType, states);
        }
    }

    /** Makes each record's key current for another operator. A second input has no keys unless it has a selector. */
    record WithKey<K, IN, OUT>(Key<IN, K> key, @Nullable KeySelector<?, K> second, OperatorPlan<IN, OUT> inner)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, second, inner);
        }
    }

    /** Emits a key's aggregate after each of its records. */
    record RollingFold<K, T>(Key<T, K> key, FoldPlan<T, T> fold) implements OperatorPlan<T, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(key, fold);
        }
    }

    /** Joins records of one key that are from {@code lower} to {@code upper} milliseconds apart, both inclusive. */
    record IntervalJoin<K, IN, R, OUT>(
            TypeInformation<K> keyType,
            JoinSide<IN, K> left,
            JoinSide<R, K> right,
            long lower,
            long upper,
            ProcessJoinFunction<IN, R, OUT> function)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(keyType, left, right, function);
        }
    }

    /** Joins each record with a table's rows. */
    record LookupJoin<IN, R, OUT>(
            LookupPlan<R> table, KeySelector<IN, ?> selector, JoinFunction<IN, R, OUT> function, boolean leftOuter)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(table, selector, function);
        }
    }

    /** Applies an asynchronous function. */
    record Async<IN, OUT>(AsyncFunction<IN, OUT> function, AsyncSettings<OUT> settings, TypeInformation<IN> inputType)
            implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, settings, inputType);
        }
    }

    /** An extension's or a user's operator. It is known by its name alone, so that its factory may be rewritten. */
    record Custom<IN, OUT>(OperatorFactory<IN, OUT> factory) implements OperatorPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(factory);
        }

        @Override
        public void addIdentity(List<Object> code) {}
    }
}
