package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class CollectingTest {
    private static final String PADDING = "x".repeat(1000);
    private static final int COUNT = 40_000;

    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);

    private DataStream<String> fortyMegabytes() {
        return env.fromSequence(0, COUNT - 1).map(n -> n + PADDING);
    }

    private static void assertRestInOrder(CloseableIterator<String> results, int from) {
        for (int n = from; n < COUNT; n++) {
            assertThat(results.next()).isEqualTo(n + PADDING);
        }
        assertThat(results.hasNext()).isFalse();
    }

    @Test
    void largeResultsAreReadAfterTheJob() throws Exception {
        CloseableIterator<String> results = fortyMegabytes().collectAsync();
        env.execute();
        assertRestInOrder(results, 0);
    }

    @Test
    void oneThreadReadsLargeStreamsInAnyOrder() throws Exception {
        DataStream<String> stream = fortyMegabytes();
        CloseableIterator<String> begun = stream.collectAsync();
        CloseableIterator<String> first = stream.collectAsync();
        CloseableIterator<String> untouched = stream.collectAsync();
        env.executeAsync();
        assertThat(begun.next()).isEqualTo(0 + PADDING);
        assertRestInOrder(first, 0);
        assertRestInOrder(untouched, 0);
        assertRestInOrder(begun, 1);
    }

    @Test
    void closingStopsAFunctionThatSwallowsTheInterrupt() throws Exception {
        SharedHandle<CountDownLatch> asleep = SharedHandle.of(new CountDownLatch(1));
        SharedHandle<CountDownLatch> left = SharedHandle.of(new CountDownLatch(1));
        DataStream<String> stream = env.fromData(1)
                .flatMap((Integer n, Collector<String> out) -> {
                    try {
                        asleep.get().countDown();
                        Thread.sleep(Long.MAX_VALUE);
                    } catch (InterruptedException swallowed) {
                        for (int i = 0; i < COUNT; i++) {
                            out.collect(PADDING);
                        }
                    } finally {
                        left.get().countDown();
                    }
                })
                .returns(String.class);
        CloseableIterator<String> results = stream.executeAndCollect();
        asleep.get().await();
        results.close();
        assertThat(left.get().getCount()).isZero();
    }

    @Test
    void aFunctionMayCloseItsOwnJob() throws Exception {
        SharedHandle<CompletableFuture<JobClient>> client = SharedHandle.of(new CompletableFuture<>());
        env.fromSequence(0, Long.MAX_VALUE)
                .sinkTo(Sink.of(n -> client.get().join().close()));
        JobClient job = env.executeAsync();
        client.get().complete(job);
        assertThatThrownBy(job.getJobExecutionResult()::get)
                .cause()
                .isInstanceOf(JobCancellationException.class)
                .hasNoSuppressedExceptions();
    }

    @Test
    void cancellingInterruptsAgainUntilAFunctionReturns() throws Exception {
        SharedHandle<CountDownLatch> asleep = SharedHandle.of(new CountDownLatch(1));
        env.fromData(1).sinkTo(Sink.of(n -> {
            try {
                asleep.get().countDown();
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException retried) {
                Thread.sleep(Long.MAX_VALUE);
            }
        }));
        JobClient job = env.executeAsync();
        asleep.get().await();
        job.close();
        assertThatThrownBy(job.getJobExecutionResult()::get).cause().hasNoSuppressedExceptions();
    }
}
