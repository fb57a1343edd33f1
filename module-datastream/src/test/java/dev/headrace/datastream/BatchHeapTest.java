package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In batch mode, no kind of operator keeps anything of a key that has ended. */
@Tag("slow")
class BatchHeapTest {
    private static final long KEYS = 1_000_000;

    @Test
    void aMillionKeysPassEveryKindOfStateInAHeapThatCannotHoldThem(@TempDir Path folder) throws Exception {
        assertThat(SmallHeap.run(ManyKeys.class, 40, folder))
                .isEqualToIgnoringNewLines(String.valueOf(List.of(9 * KEYS)));
    }

    static final class ManyKeys {
        private ManyKeys() {}

        public static void main(String[] args) throws Exception {
            KeyedStream<Long, String> keyed = StreamExecutionEnvironment.createLocalEnvironment(1)
                    .setRuntimeMode(RuntimeExecutionMode.BATCH)
                    .fromSequence(1, KEYS)
                    .assignTimestampsAndWatermarks(
                            WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((n, previous) -> n))
                    .keyBy(n -> "key " + n);
            Duration second = Duration.ofSeconds(1);

            DataStream<Long> results = keyed.reduce(Long::sum)
                    .union(
                            keyed.process(new Remember()),
                            keyed.window(TumblingEventTimeWindows.of(second)).reduce(Long::sum),
                            keyed.window(SlidingEventTimeWindows.of(second.multipliedBy(2), second))
                                    .sum(0),
                            keyed.window(TumblingEventTimeWindows.of(second))
                                    .allowedLateness(second)
                                    .reduce(Long::sum),
                            keyed.window(EventTimeSessionWindows.withGap(second))
                                    .reduce(Long::sum),
                            keyed.window(GlobalWindows.createWithEndOfStreamTrigger())
                                    .reduce(Long::sum),
                            keyed.countWindow(2).reduce(Long::sum),
                            keyed.intervalJoin(keyed)
                                    .between(Duration.ZERO, second)
                                    .process(new Left()));

            System.out.println(
                    results.map(n -> 1L).keyBy(one -> 0).reduce(Long::sum).executeAndCollect(2));
        }
    }

    private static final class Remember extends KeyedProcessFunction<String, Long, Long> {
        private static final long serialVersionUID = 1L;
        private static final ValueStateDescriptor<Long> LAST = new ValueStateDescriptor<>("last", Long.class);

        @Override
        public void processElement(Long n, Context context, Collector<Long> out) throws Exception {
            getRuntimeContext().getState(LAST).update(n);
            context.timerService().registerEventTimeTimer(n);
            context.timerService().registerProcessingTimeTimer(Long.MAX_VALUE - n);
            out.collect(n);
        }
    }

    private static final class Left extends ProcessJoinFunction<Long, Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(
                Long left, Long right, ProcessJoinFunction<Long, Long, Long>.Context context, Collector<Long> out) {
            out.collect(left);
        }
    }
}
