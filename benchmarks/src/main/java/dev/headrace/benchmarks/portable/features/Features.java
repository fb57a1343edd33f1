package dev.headrace.benchmarks.portable.features;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** The workloads. Their results do not depend on the order in which two subtasks' records meet. */
public final class Features {
    private static final long MILLION = 1_000_000;
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final OutputTag<Reading> HIGH = new OutputTag<>("high", TypeInformation.of(Reading.class));

    private Features() {}

    public static List<Workload> all() {
        return List.of(
                Workload.of("trigger", 6 * MILLION, Features::trigger),
                Workload.of("evictor", 5 * MILLION, Features::evictor),
                Workload.of("lateness", 6 * MILLION, Features::lateness),
                Workload.of("sliding-reduce", 2 * MILLION, Features::slidingReduce),
                Workload.of(
                        "map-state",
                        8 * MILLION,
                        (env, input) -> Reading.bySensor(env, input).map(new Stateful.CountByKind())),
                Workload.of(
                        "list-state",
                        8 * MILLION,
                        (env, input) -> Reading.bySensor(env, input).flatMap(new Stateful.Batches())),
                Workload.of(
                        "ttl",
                        8 * MILLION,
                        (env, input) -> Reading.bySensor(env, input).map(new Stateful.ExpiringCount())),
                Workload.of("broadcast", 8 * MILLION, Features::broadcast),
                Workload.of("async", 3 * MILLION, Features::async),
                Workload.of("side-output", 40 * MILLION, Features::sideOutput),
                Workload.of("kryo", 3 * MILLION, Features::kryo),
                Workload.of("erased", 3 * MILLION, Features::erased),
                Workload.of("fifty-operators", 5 * MILLION, Features::fiftyOperators),
                new Workload("collect", MILLION / 4, Map.of(), Features::collect),
                new Workload("text-files", 20 * MILLION, Map.of(), Features::textFiles));
    }

    private static DataStream<Long> trigger(StreamExecutionEnvironment env, Input input) {
        return Reading.bySensor(env, input)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .trigger(new EveryEighth())
                .reduce((sum, next) -> sum.plus(next.value()))
                .map(sum -> sum.value() * (sum.sensor() + 1));
    }

    private static DataStream<Long> evictor(StreamExecutionEnvironment env, Input input) {
        return Reading.bySensor(env, input)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .evictor(CountEvictor.of(16))
                .apply(
                        (Long sensor, TimeWindow window, Iterable<Reading> kept, Collector<Long> out) ->
                                kept.forEach(reading -> out.collect(Input.hash(sensor, window.getEnd()))),
                        Types.LONG);
    }

    private static DataStream<Long> lateness(StreamExecutionEnvironment env, Input input) {
        return Reading.bySensor(env, input)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .allowedLateness(WINDOW)
                .reduce((sum, next) -> sum.plus(next.value()))
                .map(sum -> Input.hash(sum.sensor(), sum.value()));
    }

    private static DataStream<Long> slidingReduce(StreamExecutionEnvironment env, Input input) {
        return Reading.bySensor(env, input)
                .window(SlidingEventTimeWindows.of(WINDOW, WINDOW.dividedBy(5)))
                .reduce((sum, next) -> sum.plus(next.value()))
                .map(sum -> Input.hash(sum.sensor(), sum.value()));
    }

    private static DataStream<Long> broadcast(StreamExecutionEnvironment env, Input input) {
        return Reading.bySensor(env, input)
                .connect(env.fromSequence(0, 15).broadcast(Stateful.Weighted.WEIGHTS))
                .process(new Stateful.Weighted());
    }

    private static DataStream<Long> async(StreamExecutionEnvironment env, Input input) {
        AsyncFunction<Reading, Long> answer = (reading, result) -> result.complete(List.of(reading.value()));
        return AsyncDataStream.orderedWait(Reading.stream(env, input), answer, 1, TimeUnit.MINUTES)
                .returns(Types.LONG);
    }

    private static DataStream<Long> sideOutput(StreamExecutionEnvironment env, Input input) {
        SingleOutputStreamOperator<Long> low = Reading.stream(env, input).process(new Splitting());
        DataStream<Reading> high = low.getSideOutput(HIGH);
        return low.union(high.map(Reading::sensor));
    }

    private static DataStream<Long> kryo(StreamExecutionEnvironment env, Input input) {
        return Reading.stream(env, input)
                .map(Opaque::new)
                .returns(Types.GENERIC(Opaque.class))
                .keyBy(opaque -> opaque.sensor)
                .map(opaque -> opaque.values[1] + opaque.sensor);
    }

    /** The type that Headrace falls back to where erasure has removed a lambda's. Flink has to be told. */
    private static DataStream<Long> erased(StreamExecutionEnvironment env, Input input) {
        return Reading.stream(env, input)
                .map(reading -> (Object) Tuple2.of(reading.sensor(), reading.value()))
                .returns(Object.class)
                .keyBy(pair -> (Long) ((Tuple2<?, ?>) pair).f0)
                .map(pair -> (Long) ((Tuple2<?, ?>) pair).f1);
    }

    private static DataStream<Long> fiftyOperators(StreamExecutionEnvironment env, Input input) {
        DataStream<Reading> readings = Reading.stream(env, input);
        for (int step = 1; step <= Integer.getInteger("operators", 50) / 2; step++) {
            int amount = step;
            readings = step % 10 == 0 ? readings.keyBy(reading -> reading.value()) : readings;
            readings = readings.map(reading -> reading.plus(amount)).filter(reading -> reading.value() != amount);
        }
        return readings.map(Reading::value);
    }

    private static long collect(StreamExecutionEnvironment env, Input input) throws Exception {
        long sum = 0;
        // It closes by itself at the end.
        for (Iterator<Reading> all = Reading.stream(env, input).executeAndCollect(); all.hasNext(); ) {
            sum += all.next().value();
        }
        return sum;
    }

    /** Each of a few small files is read many times, so that writing them takes no time worth counting. */
    private static long textFiles(StreamExecutionEnvironment env, Input input) throws Exception {
        Path folder = Files.createTempDirectory("lines");
        int lines = (int) Math.min(100_000, input.records());
        List<Path> files = new ArrayList<>(List.of(Files.write(
                folder.resolve("0"),
                LongStream.range(0, lines)
                        .mapToObj(line -> "GET /items/" + input.random(line) + " HTTP/1.1 200")
                        .toList())));
        try {
            while (files.size() < input.records() / lines) {
                files.add(Files.createLink(folder.resolve("" + files.size()), files.get(0)));
            }
            FileSource<String> source = FileSource.forRecordStreamFormat(
                            new TextLineInputFormat(), new org.apache.flink.core.fs.Path(folder.toString()))
                    .build();
            return Workload.sum(
                    env,
                    env.fromSource(source, WatermarkStrategy.noWatermarks(), "Lines")
                            .map(line -> (long) line.length()));
        } finally {
            for (Path file : files) {
                Files.delete(file);
            }
            Files.delete(folder);
        }
    }

    private static final class Splitting extends ProcessFunction<Reading, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Reading reading, Context context, Collector<Long> out) {
            if (reading.value() < 700) {
                out.collect(reading.value());
            } else {
                context.output(HIGH, reading);
            }
        }
    }

    static final class Opaque {
        final long sensor;
        final long[] values;

        Opaque(Reading reading) {
            sensor = reading.sensor();
            values = new long[] {reading.kind(), reading.value(), reading.time()};
        }
    }
}
