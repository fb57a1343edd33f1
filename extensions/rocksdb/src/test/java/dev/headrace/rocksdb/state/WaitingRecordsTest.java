package dev.headrace.rocksdb.state;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.cep.CEP;
import dev.headrace.cep.Pattern;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Mergeable;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On RocksDB, with a cache that holds next to nothing, a record costs the same however many of its key wait. */
@Tag("slow")
class WaitingRecordsTest {
    private static final AtomicLong READ = new AtomicLong();

    /** It counts how often one is made, which for the most part is how often one is read from the disk. */
    public record Event(long key, long time) {
        public Event {
            READ.incrementAndGet();
        }
    }

    private static final class Latest implements ReduceFunction<Event>, Mergeable {
        private static final long serialVersionUID = 1L;

        @Override
        public Event reduce(Event first, Event second) {
            return first.time() > second.time() ? first : second;
        }
    }

    enum Job {
        PATTERN,
        JOIN,
        SESSIONS,
        KEPT_SESSIONS,
        TRIGGERED,
        SLICES
    }

    private static final class Pairs extends ProcessJoinFunction<Event, Event, Event> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<Event> out) {
            out.collect(left);
        }
    }

    private static DataStream<?> define(Job job, KeyedStream<Event, Long> keyed, int perKey) {
        var sessions = EventTimeSessionWindows.withGap(ofMillis(1));
        return switch (job) {
            case PATTERN -> CEP.pattern(keyed, Pattern.<Event>begin("a")).select(match -> 1, Types.INT);
            case JOIN ->
                keyed.intervalJoin(keyed).between(Duration.ZERO, Duration.ZERO).process(new Pairs());
            case SESSIONS -> keyed.window(sessions).reduce(new Latest());
            case KEPT_SESSIONS ->
                keyed.window(sessions).allowedLateness(ofMillis(1)).reduce(new Latest());
            case TRIGGERED ->
                keyed.window(TumblingEventTimeWindows.of(ofMillis(1)))
                        .trigger(CountTrigger.of(1))
                        .reduce(new Latest());
            case SLICES ->
                keyed.window(SlidingEventTimeWindows.of(ofMillis(10L * perKey), ofMillis(10)))
                        .reduce(new Latest());
        };
    }

    @ParameterizedTest
    @EnumSource
    void fourTimesAsManyCostNoMoreEach(Job job) throws Exception {
        assertThat(readForEachResult(job, 1600)).isLessThan(1.5 * readForEachResult(job, 400));
    }

    /** Two keys take turns, and the watermark waits for the end. */
    private static double readForEachResult(Job job, int perKey) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(
                        Map.of("state.backend.type", "rocksdb", "state.backend.rocksdb.write-back-cache.size", "1 kb")))
                .setParallelism(1);
        KeyedStream<Event, Long> keyed = env.fromSequence(0, 2L * perKey - 1)
                .map(serial -> new Event(serial % 2, serial / 2 * 10))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forBoundedOutOfOrderness(Duration.ofDays(1))
                        .withTimestampAssigner((event, none) -> event.time()))
                .keyBy(Event::key);

        READ.set(0);
        int count =
                define(job, keyed, perKey).executeAndCollect(Integer.MAX_VALUE).size();
        assertThat(count).isEqualTo(job == Job.SLICES ? 4 * perKey - 2 : 2 * perKey);
        return READ.get() / (double) count;
    }
}
