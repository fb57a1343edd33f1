package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(2);

    private <T> DataStream<T> read(Source<T, ?> source) {
        return env.fromSource(source, WatermarkStrategy.noWatermarks(), "input");
    }

    @Test
    void pushedRecordsArriveOnceAndInEachThreadsOrder() throws Exception {
        PushSource<long[]> source = new PushSource<>(TypeInformation.of(long[].class), 16);
        ExecutorService pushers = Executors.newFixedThreadPool(4);
        try (CloseableIterator<long[]> results = read(source).executeAndCollect()) {
            for (int thread = 0; thread < 4; thread++) {
                long[] reused = {thread, 0};
                var unused = pushers.submit(() -> {
                    for (; reused[1] < 5000; reused[1]++) {
                        source.push(reused);
                    }
                    return null;
                });
            }
            long[] next = new long[4];
            for (int i = 0; i < 20_000; i++) {
                long[] record = results.next();
                assertThat(record[1]).isEqualTo(next[(int) record[0]]++);
            }
            source.close();
            assertThat(results.hasNext()).isFalse();
        } finally {
            pushers.shutdownNow();
        }
    }

    @Test
    void aFullSourceRefusesOffersAndDrainingLosesNothing() throws Exception {
        PushSource<String> source = new PushSource<>(Types.STRING, 2);
        assertThat(List.of(
                        source.offer("a"),
                        source.offer("b"),
                        source.offer("c"),
                        source.offer("d", Duration.ofMillis(5))))
                .containsExactly(true, true, false, false);
        CloseableIterator<String> results = read(source).collectAsync();
        JobClient job = env.executeAsync();
        job.drain().get();
        assertThat(results.stream()).containsExactly("a", "b");
        assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.FINISHED);
        assertThatThrownBy(() -> source.push("e")).hasMessageContaining("closed");
        assertThatThrownBy(() -> read(source).executeAndCollect()).hasMessageContaining("can be read once");
    }

    @Test
    void longTextFillsASourceSooner() {
        PushSource<String> source = new PushSource<>(String.class);
        String text = "x".repeat(1 << 20);
        assertThat(Stream.generate(() -> source.offer(text)).takeWhile(taken -> taken))
                .hasSize(4);
    }

    @Test
    void drainingIgnoresASignalThatItsReaderCancelsOnClosing() throws Exception {
        SharedHandle<CompletableFuture<Void>> signal = SharedHandle.of(new CompletableFuture<>());
        read(new Silent(signal)).print();
        JobClient job = env.executeAsync();
        while (signal.get().getNumberOfDependents() == 0) {
            Thread.sleep(1);
        }
        job.drain().get();
        assertThat(signal.get()).isCancelled();
    }

    private record Silent(SharedHandle<CompletableFuture<Void>> signal)
            implements Source<String, String>, SplitReader<String> {
        @Override
        public TypeInformation<String> getProducedType() {
            return Types.STRING;
        }

        @Override
        public Boundedness getBoundedness() {
            return Boundedness.CONTINUOUS_UNBOUNDED;
        }

        @Override
        public List<String> listSplits(int parallelism) {
            return List.of("only");
        }

        @Override
        public SplitReader<String> open(String split) {
            return this;
        }

        @Override
        public boolean advance() {
            return false;
        }

        @Override
        public String current() {
            throw new AssertionError("There is no record.");
        }

        @Override
        public CompletableFuture<?> whenAvailable() {
            return signal.get();
        }

        @Override
        public void close() {
            signal.get().cancel(false);
        }
    }

    @Test
    void aPusherLearnsOfAJobThatFailedBeforeReading() throws Exception {
        PushSource<String> source = new PushSource<>(Types.STRING, 1);
        source.push("a");
        read(source).sinkTo(context -> {
            throw new IOException("no database");
        });
        JobClient job = env.executeAsync();
        assertThatThrownBy(() -> source.push("b")).hasRootCauseMessage("no database");
        job.close();
        assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.FAILED);
    }

    @Test
    void aSourceClosedWithAFailureFailsTheJob() {
        PushSource<String> source = new PushSource<>(String.class);
        source.closeExceptionally(new IOException("feed lost"));
        assertThatThrownBy(() -> read(source).executeAndCollect(1))
                .hasMessageContaining("Source: input")
                .hasCause(new IOException("feed lost"));
    }

    @Test
    void severalStreamsOfOneJobAreReadOneAfterTheOther() throws Exception {
        DataStream<Long> numbers = env.fromSequence(1, 200_000);
        CloseableIterator<Long> even = numbers.filter(n -> n % 2 == 0).collectAsync();
        CloseableIterator<Long> all = numbers.collectAsync();
        assertThatThrownBy(even::hasNext).hasMessageContaining("executeAsync");
        env.execute();
        assertThat(even.stream().count()).isEqualTo(100_000);
        assertThat(all.stream().mapToLong(n -> n).sum()).isEqualTo(200_000L * 200_001 / 2);
    }

    @Test
    void closingAStreamCancelsTheJob() throws Exception {
        CloseableIterator<Long> results = env.fromSequence(0, Long.MAX_VALUE).collectAsync();
        JobClient job = env.executeAsync();
        try (Stream<Long> stream = results.stream()) {
            assertThat(stream.limit(5)).hasSize(5);
        }
        assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.CANCELED);
    }

    private static final class Probe implements Flow.Subscriber<Long> {
        final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
        final BlockingQueue<Object> signals = new LinkedBlockingQueue<>();

        Probe(Flow.Publisher<Long> publisher) {
            publisher.subscribe(this);
        }

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription.complete(given);
        }

        @Override
        public void onNext(Long item) {
            signals.add(item);
        }

        @Override
        public void onError(Throwable failure) {
            signals.add(failure);
        }

        @Override
        public void onComplete() {
            signals.add("complete");
        }
    }

    @Test
    void aPublisherDeliversOnDemandToOneSubscriber() throws Exception {
        Flow.Publisher<Long> publisher =
                env.fromData(1L, 2L, 3L).executeAndCollect().publisher();
        Probe probe = new Probe(publisher);
        probe.subscription.get().request(2);
        assertThat(List.of(probe.signals.take(), probe.signals.take())).containsExactly(1L, 2L);
        assertThat(probe.signals.poll(30, TimeUnit.MILLISECONDS)).isNull();
        probe.subscription.get().request(1);
        assertThat(List.of(probe.signals.take(), probe.signals.take())).containsExactly(3L, "complete");
        assertThat(new Probe(publisher).signals.take()).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aPublisherReportsFailuresAndBadRequests() throws Exception {
        Probe failing =
                new Probe(env.fromData(0L).map(n -> 1 / n).executeAndCollect().publisher());
        assertThat((Throwable) failing.signals.take()).hasCauseInstanceOf(ArithmeticException.class);
        Probe greedy = new Probe(env.fromData(0L).executeAndCollect().publisher());
        greedy.subscription.get().request(0);
        assertThat(greedy.signals.take()).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void cancellingASubscriptionCancelsAQuietJob() throws Exception {
        CloseableIterator<Long> results = read(new PushSource<>(Long.class)).collectAsync();
        JobClient job = env.executeAsync();
        Probe probe = new Probe(results.publisher());
        probe.subscription.get().request(Long.MAX_VALUE);
        probe.subscription.get().cancel();
        assertThatThrownBy(job.getJobExecutionResult()::get).hasCauseInstanceOf(JobCancellationException.class);
        assertThat(probe.signals).isEmpty();
    }

    private static final class Counting extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long n) {
            getRuntimeContext().getLongCounter("sum").add(n);
            return n;
        }
    }

    @Test
    void accumulatorsOfRunningAndEndedSubtasksCountOnce() throws Exception {
        PushSource<Long> source = new PushSource<>(Long.class);
        CloseableIterator<Long> results = read(source)
                .map(new Counting())
                .union(env.fromSequence(1, 4).map(new Counting()))
                .collectAsync();
        JobClient job = env.executeAsync();
        source.push(100L);
        assertThat(results.stream().limit(5).count()).isEqualTo(5);
        assertThat(job.getAccumulators().get()).containsEntry("sum", 110L);
        assertThat(job.drain().get().getAllAccumulatorResults()).containsEntry("sum", 110L);
        assertThat(job.getAccumulators().get()).containsEntry("sum", 110L);
    }

    @Test
    void aThousandCancelledJobsLeaveNothing() throws Exception {
        ThreadGroup threads = new ThreadGroup("jobs");
        List<WeakReference<Object>> held = new ArrayList<>();
        ExecutorService starter = Executors.newSingleThreadExecutor(work -> new Thread(threads, work));
        for (int i = 0; i < 1000; i++) {
            SharedHandle<Object> live = SharedHandle.of(new Object());
            held.add(new WeakReference<>(live.get()));
            starter.submit(() -> startAndCancel(live)).get();
        }
        starter.shutdown();
        while (threads.activeCount() > 0 || !held.isEmpty()) {
            System.gc();
            Thread.sleep(10);
            held.removeIf(reference -> reference.get() == null);
        }
        assertThat(threads.activeCount()).isZero();
    }

    @Test
    void theClassCopiesOfOldJobsAreUnloaded() throws Exception {
        SharedHandle<List<WeakReference<Class<?>>>> copies = SharedHandle.of(new ArrayList<>());
        StreamExecutionEnvironment first = StreamExecutionEnvironment.createLocalEnvironment(1);
        first.fromSequence(1, 1)
                .assignTimestampsAndWatermarks(WatermarkStrategy.forIngestionTime())
                .filter(n -> noteCopiesOnTheStack(copies.get()));
        first.execute();
        assertThat(copies.get()).hasSizeGreaterThanOrEqualTo(3);
        for (int shape = 0; shape < 300; shape++) {
            StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);
            DataStream<Long> numbers = env.fromSequence(1, 1);
            for (int bit = 0; bit < 9; bit++) {
                numbers = (shape >> bit) % 2 == 0 ? numbers.map(n -> n) : numbers.filter(n -> true);
            }
            env.execute();
        }

        System.gc();
        assertThat(copies.get()).allMatch(copy -> copy.get() == null);
    }

    private static boolean noteCopiesOnTheStack(List<WeakReference<Class<?>>> copies) {
        StackWalker.getInstance(
                        Set.of(StackWalker.Option.SHOW_HIDDEN_FRAMES, StackWalker.Option.RETAIN_CLASS_REFERENCE))
                .forEach(frame -> {
                    if (frame.getDeclaringClass().isHidden()
                            && frame.getClassName().contains("Operator")) {
                        copies.add(new WeakReference<>(frame.getDeclaringClass()));
                    }
                });
        return true;
    }

    private static Long startAndCancel(SharedHandle<Object> live) throws Exception {
        Source<Long, ?> source = Source.of(Types.LONG, out -> {
            out.collect((long) live.get().hashCode());
            Thread.sleep(Long.MAX_VALUE);
        });
        try (CloseableIterator<Long> results = StreamExecutionEnvironment.createLocalEnvironment(2)
                .fromSource(source, WatermarkStrategy.forIngestionTime(), "input")
                .keyBy(n -> n)
                .reduce(Long::sum)
                .executeAndCollect()) {
            return results.next();
        }
    }
}
