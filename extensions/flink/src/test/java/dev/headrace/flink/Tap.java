package dev.headrace.flink;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The numbers below {@code end}, which are their own times, in interleaved splits that flow as far as the test says. */
record Tap(String id, int splits, long end, boolean discovers) implements Source<Long, Tap.Lane> {
    private static final Map<String, AtomicLong> LIMITS = new ConcurrentHashMap<>();
    private static final Map<String, AtomicLong> READ = new ConcurrentHashMap<>();

    record Lane(int index, long next) implements Serializable {}

    static Tap of(int splits, long end) {
        return new Tap(UUID.randomUUID().toString(), splits, end, false);
    }

    /** It lists only the lanes whose first number may flow. */
    Tap discovering() {
        return new Tap(id, splits, end, true);
    }

    Tap openTo(long limit) {
        limit().set(limit);
        return this;
    }

    Tap openFully() {
        return openTo(end);
    }

    /** Counts those that were read again too. */
    long read() {
        return counter().get();
    }

    void awaitRead(long count) throws Exception {
        TestCluster.await(() -> read() >= count);
    }

    DataStream<Long> in(StreamExecutionEnvironment env) {
        return env.fromSource(this, timed(), "Tap");
    }

    static WatermarkStrategy<Long> timed() {
        return WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((number, earlier) -> number);
    }

    private AtomicLong limit() {
        return LIMITS.computeIfAbsent(id, absent -> new AtomicLong());
    }

    private AtomicLong counter() {
        return READ.computeIfAbsent(id, absent -> new AtomicLong());
    }

    @Override
    public TypeInformation<Long> getProducedType() {
        return Types.LONG;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public Duration discoveryInterval() {
        return discovers ? Duration.ofMillis(20) : null;
    }

    @Override
    public List<Lane> listSplits(int parallelism) {
        return IntStream.range(0, splits)
                .filter(index -> !discovers || index < limit().get())
                .mapToObj(index -> new Lane(index, index))
                .toList();
    }

    @Override
    public SplitReader<Long> open(Lane lane) {
        return new ResumableReader<Long, Lane>() {
            private long next = lane.next();

            @Override
            public boolean advance() {
                return next < Math.min(end, limit().get());
            }

            @Override
            public Long current() {
                counter().incrementAndGet();
                next += splits;
                return next - splits;
            }

            @Override
            public CompletableFuture<?> whenAvailable() {
                return next >= end ? null : new CompletableFuture<>().completeOnTimeout("", 5, TimeUnit.MILLISECONDS);
            }

            @Override
            public Lane remainder() {
                return new Lane(lane.index(), next);
            }
        };
    }
}
