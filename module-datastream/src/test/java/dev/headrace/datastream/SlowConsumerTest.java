package dev.headrace.datastream;

import static dev.headrace.datastream.RecoveryJobs.environment;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What queues in front of a slow sink, and so in front of each barrier. */
@Timeout(60)
class SlowConsumerTest {
    private final SharedHandle<AtomicLong> made = SharedHandle.of(new AtomicLong());
    private final SharedHandle<AtomicLong> written = SharedHandle.of(new AtomicLong());

    @TempDir
    Path folder;

    /** The sink takes a millisecond for each record after the first {@code quick}. */
    private <T> JobClient start(
            StreamExecutionEnvironment env, TypeInformation<T> type, MapFunction<Long, T> records, long quick)
            throws Exception {
        SharedHandle<AtomicLong> in = made;
        SharedHandle<AtomicLong> out = written;
        env.fromSequence(1, Long.MAX_VALUE)
                .filter(n -> in.get().incrementAndGet() > 0)
                .map(records)
                .returns(type)
                .keyBy(Object::hashCode, Types.INT)
                .sinkTo(Sink.of(record -> {
                    if (out.get().incrementAndGet() > quick) {
                        Thread.sleep(1);
                    }
                }));
        return env.executeAsync();
    }

    private void awaitWritten(long count) throws InterruptedException {
        while (written.get().get() < count) {
            Thread.sleep(5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noMoreIsOnItsWayThanHasLatelyBeenWritten(boolean asObjects) throws Exception {
        try (JobClient job = asObjects
                ? start(environment(2), Types.STRING, n -> "order " + n, 0)
                : start(environment(2), Types.LONG, n -> n, 0)) {
            awaitWritten(600);
            assertThat(made.get().get()).isLessThan(7 * written.get().get());
            assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.RUNNING);
        }
    }

    @Test
    void theQueueDoesNotMultiplyWithEachExchange() throws Exception {
        SharedHandle<AtomicLong> in = made;
        SharedHandle<AtomicLong> out = written;
        StreamExecutionEnvironment env = environment(2);
        DataStream<Long> numbers =
                env.fromSequence(1, Long.MAX_VALUE).filter(n -> in.get().incrementAndGet() > 0);
        for (int exchange = 0; exchange < 6; exchange++) {
            numbers = numbers.shuffle().map(n -> n);
        }
        numbers.sinkTo(Sink.of(record -> {
            out.get().incrementAndGet();
            Thread.sleep(5);
        }));
        try (JobClient job = env.executeAsync()) {
            awaitWritten(400);
            assertThat(made.get().get()).isLessThan(20 * written.get().get());
            assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.RUNNING);
        }
    }

    @Test
    @Tag("slow")
    void aCheckpointOutlastsItsTimeOutWhileASinkThatHasSlowedDownWorksOffItsQueue() throws Exception {
        StreamExecutionEnvironment env = environment(2, "execution.checkpointing.timeout", "1 s");
        try (JobClient job = start(env, Types.LONG, n -> n, 2_000_000)) {
            awaitWritten(2_000_100);
            CompletableFuture<String> savepoint = job.triggerSavepoint(folder.toString());
            awaitWritten(written.get().get() + 3000);
            assertThat(savepoint).isNotCompletedExceptionally();
        }
    }

    @Test
    void jobsInOneJvmShareTheHeapForTheirBuffers() throws Exception {
        List<JobClient> jobs = new ArrayList<>();
        try {
            while (jobs.size() < 6) {
                StreamExecutionEnvironment env = environment(32);
                env.fromSource(new PushSource<>(Long.class), WatermarkStrategy.noWatermarks(), "in")
                        .keyBy(n -> n)
                        .sinkTo(new DiscardingSink<>());
                jobs.add(env.executeAsync());
            }
            assertThat(jobs.stream()
                            .mapToLong(job -> job.getStats().memory().buffersLimit())
                            .sum())
                    .isLessThanOrEqualTo(512 << 20);
        } finally {
            jobs.forEach(JobClient::close);
        }
    }
}
