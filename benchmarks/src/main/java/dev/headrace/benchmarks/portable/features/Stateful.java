package dev.headrace.benchmarks.portable.features;

import dev.headrace.benchmarks.portable.Input;
import java.time.Duration;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.util.Collector;

/** One function for each kind of state. */
@SuppressWarnings("NullAway.Init")
final class Stateful {
    private Stateful() {}

    static final class CountByKind extends RichMapFunction<Reading, Long> {
        private static final long serialVersionUID = 1L;

        private transient MapState<Integer, Long> counts;

        @Override
        public void open(OpenContext context) {
            counts = getRuntimeContext().getMapState(new MapStateDescriptor<>("counts", Types.INT, Types.LONG));
        }

        @Override
        public Long map(Reading reading) throws Exception {
            long count = Objects.requireNonNullElse(counts.get(reading.kind()), 0L) + 1;
            counts.put(reading.kind(), count);
            return count;
        }
    }

    static final class Batches extends RichFlatMapFunction<Reading, Long> {
        private static final long serialVersionUID = 1L;
        private static final int SIZE = 8;

        private transient ListState<Reading> batch;

        @Override
        public void open(OpenContext context) {
            batch = getRuntimeContext().getListState(new ListStateDescriptor<>("batch", Reading.class));
        }

        @Override
        public void flatMap(Reading reading, Collector<Long> out) throws Exception {
            batch.add(reading);
            int size = 0;
            for (Reading held : batch.get()) {
                size += held.sensor() == reading.sensor() ? 1 : 0;
            }
            if (size == SIZE) {
                out.collect(reading.sensor());
                batch.clear();
            }
        }
    }

    static final class ExpiringCount extends RichMapFunction<Reading, Long> {
        private static final long serialVersionUID = 1L;

        private transient ValueState<Long> count;

        @Override
        public void open(OpenContext context) {
            ValueStateDescriptor<Long> descriptor = new ValueStateDescriptor<>("count", Types.LONG);
            descriptor.enableTimeToLive(
                    StateTtlConfig.newBuilder(Duration.ofHours(1)).build());
            count = getRuntimeContext().getState(descriptor);
        }

        @Override
        public Long map(Reading reading) throws Exception {
            long next = Objects.requireNonNullElse(count.value(), 0L) + 1;
            count.update(next);
            return next;
        }
    }

    /** A weight that has not come yet is worked out on the spot, so the result does not depend on which input is first. */
    static final class Weighted extends KeyedBroadcastProcessFunction<Long, Reading, Long, Long> {
        static final MapStateDescriptor<Integer, Long> WEIGHTS =
                new MapStateDescriptor<>("weights", Types.INT, Types.LONG);
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Reading reading, ReadOnlyContext context, Collector<Long> out) throws Exception {
            Long weight = context.getBroadcastState(WEIGHTS).get(reading.kind());
            out.collect(reading.value() * (weight != null ? weight : Input.hash(reading.kind(), 0)));
        }

        @Override
        public void processBroadcastElement(Long kind, Context context, Collector<Long> out) throws Exception {
            context.getBroadcastState(WEIGHTS).put(kind.intValue(), Input.hash(kind, 0));
        }
    }
}
