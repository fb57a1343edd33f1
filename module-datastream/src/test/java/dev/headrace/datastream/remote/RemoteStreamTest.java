package dev.headrace.datastream.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.types.Types;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemoteStreamTest {
    record Trade(long id, String symbol, long time) {}

    record Quote(double bid, double ask) {}

    private Endpoint endpoint;

    @BeforeEach
    void choosePort() throws IOException {
        endpoint = Peer.freeEndpoint();
    }

    private static StreamExecutionEnvironment env(int parallelism) {
        return StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(parallelism);
    }

    private static <T> DataStream<T> read(RemoteSource<T> source, int parallelism) {
        return env(parallelism).fromSource(source, WatermarkStrategy.noWatermarks(), "In");
    }

    private DataStream<Long> numbers() {
        return read(new RemoteSource<>(endpoint, "numbers", Types.LONG), 1);
    }

    private JobClient publish(DataStream<Long> numbers) throws Exception {
        numbers.sinkTo(new RemoteSink<>(endpoint, "numbers", Types.LONG));
        return numbers.getExecutionEnvironment().executeAsync();
    }

    private static <T> List<T> all(CloseableIterator<T> results) {
        List<T> list = new ArrayList<>();
        results.forEachRemaining(list::add);
        return list;
    }

    private static List<Long> upTo(long count) {
        return LongStream.range(0, count).boxed().toList();
    }

    @Property(seed = "6", tries = 15)
    void everyRecordArrivesOnceWhicheverEndStartsFirst(
            @ForAll @IntRange(min = 1, max = 4) int publishers,
            @ForAll @IntRange(min = 1, max = 4) int readers,
            @ForAll @IntRange(min = 1, max = 3) int parallelism,
            @ForAll @IntRange(min = 1, max = 30_000) int records,
            @ForAll boolean subscriberFirst)
            throws Exception {
        endpoint = Peer.freeEndpoint();
        RemoteSource<Long> source =
                new RemoteSource<>(endpoint, "numbers", Types.LONG).withReaders(Math.min(readers, publishers));
        CloseableIterator<Long> early =
                subscriberFirst ? read(source, parallelism).executeAndCollect() : null;
        JobClient publisher = publish(env(publishers).fromSequence(0, records - 1));

        List<Long> received =
                all(early != null ? early : read(source, parallelism).executeAndCollect());

        assertThat(received.stream().sorted().toList()).isEqualTo(upTo(records));
        publisher.getJobExecutionResult().get();
    }

    @Test
    void windowsFireOnThePublishersTimeWhileBothJobsRun() throws Exception {
        PushSource<Trade> trades = new PushSource<>(Trade.class);
        StreamExecutionEnvironment publishing = env(1);
        WatermarkStrategy<Trade> time =
                WatermarkStrategy.<Trade>forMonotonousTimestamps().withTimestampAssigner((trade, none) -> trade.time());
        publishing
                .fromSource(trades, time, "Trades")
                .sinkTo(new RemoteSink<>(endpoint, "trades", Trade.class))
                .setParallelism(2);
        try (JobClient publisher = publishing.executeAsync();
                CloseableIterator<Trade> sums = read(new RemoteSource<>(endpoint, "trades", Trade.class), 2)
                        .keyBy(Trade::symbol)
                        .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                        .reduce((a, b) -> new Trade(a.id() + b.id(), a.symbol(), 0))
                        .executeAndCollect()) {
            trades.push(new Trade(1, "A", 3));
            trades.push(new Trade(2, "A", 9));
            trades.push(new Trade(4, "A", 12));
            assertThat(sums.next()).isEqualTo(new Trade(3, "A", 0));

            trades.close();

            assertThat(all(sums)).containsExactly(new Trade(4, "A", 12));
            publisher.getJobExecutionResult().get();
        }
    }

    @Test
    void anIdlePublisherDoesNotHoldBackTheSubscribersOtherInput() throws Exception {
        PushSource<Long> quiet = new PushSource<>(Types.LONG);
        PushSource<Long> local = new PushSource<>(Types.LONG);
        WatermarkStrategy<Long> time =
                WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((number, none) -> number);
        DataStream<Long> remote = numbers();
        try (JobClient publisher = publish(env(1).fromSource(quiet, time.withIdleness(Duration.ofMillis(1)), "Quiet"));
                CloseableIterator<Long> sums = remote.union(
                                remote.getExecutionEnvironment().fromSource(local, time, "Local"))
                        .keyBy(number -> 0)
                        .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                        .reduce(Long::sum)
                        .executeAndCollect()) {
            for (long number : new long[] {3, 4, 25}) {
                local.push(number);
            }

            assertThat(sums.next()).isEqualTo(7);
            assertThat(publisher.getJobExecutionResult()).isNotDone();
        }
    }

    @Test
    void anotherTypeIsRefusedAndTakesNothingFromTheRightSubscriber() throws Exception {
        JobClient publisher = publish(env(1).fromSequence(0, 99));

        assertThatThrownBy(() -> all(read(new RemoteSource<>(endpoint, "numbers", Quote.class), 1)
                        .executeAndCollect()))
                .hasMessageContainingAll("\"numbers\"", "not of the type", "Quote");

        assertThat(publisher.getJobExecutionResult()).isNotDone();
        assertThat(all(numbers().executeAndCollect())).isEqualTo(upTo(100));
        publisher.getJobExecutionResult().get();
    }

    @Test
    void aSubscriberWithAWiderTypeReadsThroughAMigration() throws Exception {
        StreamExecutionEnvironment publishing = env(1);
        publishing.fromData(1, 2).sinkTo(new RemoteSink<>(endpoint, "numbers", Types.INT));
        JobClient publisher = publishing.executeAsync();

        assertThat(all(numbers().executeAndCollect())).containsExactly(1L, 2L);
        publisher.getJobExecutionResult().get();
    }

    @Test
    void streamsShareAPortButNotAName() throws Exception {
        PushSource<Long> source = new PushSource<>(Types.LONG);
        JobClient first = publish(env(1).fromSource(source, WatermarkStrategy.noWatermarks(), "Push"));
        CloseableIterator<Long> received = numbers().executeAndCollect();
        source.push(1L);
        assertThat(received.next()).isOne();

        assertThatThrownBy(publish(env(1).fromSequence(0, 2)).getJobExecutionResult()::get)
                .hasMessageContaining("that name is in use");
        StreamExecutionEnvironment second = env(2);
        second.fromSequence(0, 4).sinkTo(new RemoteSink<>(endpoint, "more", Types.LONG));
        JobClient other = second.executeAsync();
        assertThat(all(read(new RemoteSource<>(endpoint, "more", Types.LONG), 1).executeAndCollect()))
                .hasSize(5);
        other.getJobExecutionResult().get();

        source.push(2L);
        source.close();
        assertThat(all(received)).containsExactly(2L);
        first.getJobExecutionResult().get();
    }

    @Test
    void aPublisherWithNoSubscriberFailsInsteadOfFinishing() throws Exception {
        endpoint = endpoint.withPeerWait(Duration.ofMillis(50));

        assertThatThrownBy(publish(env(2).fromSequence(0, 9)).getJobExecutionResult()::get)
                .hasMessageContaining("No subscriber came");
        assertThatThrownBy(() -> all(numbers().executeAndCollect())).hasMessageContaining("cannot be reached");
    }

    @Test
    void aPublisherThatFailsIsNoEndOfStream() throws Exception {
        PushSource<Long> source = new PushSource<>(Types.LONG);
        JobClient publisher = publish(env(1).fromSource(source, WatermarkStrategy.noWatermarks(), "Push"));
        CloseableIterator<Long> received = numbers().executeAndCollect();
        source.push(1L);
        assertThat(received.next()).isOne();

        source.closeExceptionally(new IllegalStateException("broken"));

        assertThatThrownBy(received::hasNext).hasMessageContainingAll("is incomplete", "stopped before the end");
        assertThatThrownBy(publisher.getJobExecutionResult()::get).hasMessageContaining("broken");
    }

    @Test
    void killingThePublishersProcessFailsTheSubscriber() throws Exception {
        Process publisher = Peer.start("publisher", endpoint);
        try (CloseableIterator<Long> received = numbers().executeAndCollect()) {
            assertThat(received.next()).isZero();

            publisher.destroyForcibly();

            AtomicLong expected = new AtomicLong(1);
            assertThatThrownBy(() -> received.forEachRemaining(
                            number -> assertThat(number).isEqualTo(expected.getAndIncrement())))
                    .hasMessageContainingAll("is incomplete", "The publisher at " + endpoint + " has gone");
        } finally {
            publisher.destroyForcibly().waitFor();
        }
    }

    @Test
    void killingTheSubscribersProcessFailsEvenAnIdlePublisherAndARestartBeginsAnew() throws Exception {
        PushSource<Long> source = new PushSource<>(Types.LONG);
        Process subscriber = Peer.start("subscriber", endpoint);
        try (JobClient publisher = publish(env(1).fromSource(source, WatermarkStrategy.noWatermarks(), "Push"))) {
            source.push(0L);
            assertThat(subscriber.inputReader().readLine()).isEqualTo("0");

            subscriber.destroyForcibly();

            assertThatThrownBy(publisher.getJobExecutionResult()::get)
                    .hasMessageContainingAll("not delivered in full", "has gone");
        } finally {
            subscriber.destroyForcibly().waitFor();
        }

        JobClient again = publish(env(1).fromSequence(0, 9));
        assertThat(all(numbers().executeAndCollect())).isEqualTo(upTo(10));
        again.getJobExecutionResult().get();
    }
}
