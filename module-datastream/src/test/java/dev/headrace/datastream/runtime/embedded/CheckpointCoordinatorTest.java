package dev.headrace.datastream.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.CustomOperators;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.conformance.MemoryStore;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.runtime.storage.Buckets;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.types.Types;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The coordinator as an operator sees it. The interval never passes, so each checkpoint is one that was asked for. */
class CheckpointCoordinatorTest {
    private final MemoryStore store = Buckets.inMemory();
    private final PushSource<Long> requests = new PushSource<>(Long.class);
    private final BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private JobClient job;

    @BeforeEach
    void start() throws Exception {
        store.intercept((operation, key, effect) -> {
            if (operation.equals("put")
                    && key.endsWith("_metadata")
                    && refusals.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                throw new IOException("the store is away");
            }
            effect.run();
        });
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(Map.of(
                        "parallelism.default", "1",
                        "restart-strategy.type", "none",
                        "execution.checkpointing.interval", "1 h",
                        "execution.checkpointing.tolerable-failed-checkpoints", "1",
                        "execution.checkpointing.dir", store.location("checkpoints"))));
        SharedHandle<BlockingQueue<String>> log = SharedHandle.of(seen);
        CustomOperators.add(
                env.fromSource(requests, WatermarkStrategy.noWatermarks(), "Requests"),
                "Witness",
                Types.LONG,
                context -> new Witness(context, log.get()));
        job = env.executeAsync();
    }

    @AfterEach
    void stop() {
        job.close();
        store.close();
    }

    private void checkpoint(String... expected) throws InterruptedException {
        requests.push(0L);
        expect(expected);
    }

    private void expect(String... expected) throws InterruptedException {
        for (String step : expected) {
            assertThat(seen.take()).isEqualTo(step);
        }
    }

    @Test
    void aRequestDoesNotWaitForTheInterval() throws Exception {
        checkpoint("snapshot 1", "complete 1");
        checkpoint("snapshot 2", "complete 2");
    }

    @Test
    void savepointsThatAreAskedForTogetherAreTakenInTurn() throws Exception {
        checkpoint("snapshot 1", "complete 1");
        List<CompletableFuture<String>> savepoints = Stream.generate(() -> job.triggerSavepoint(store.location("kept")))
                .limit(3)
                .toList();
        expect("savepoint 2", "complete 2", "savepoint 3", "complete 3", "savepoint 4", "complete 4");
        assertThat(savepoints.stream().map(CompletableFuture::join)).doesNotHaveDuplicates();
    }

    @Test
    void onlyFailuresInARowCount() throws Exception {
        for (int id = 1; id < 6; id += 2) {
            refusals.set(1);
            checkpoint("snapshot " + id);
            checkpoint("snapshot " + (id + 1), "complete " + (id + 1));
        }
        refusals.set(2);
        checkpoint("snapshot 7");
        checkpoint("snapshot 8");
        assertThatThrownBy(job.getJobExecutionResult()::get)
                .hasMessageContainingAll("no more than 1 in a row", "the store is away");
        assertThat(seen).isEmpty();
    }

    @Test
    void savepointsThatFailDoNotCount() throws Exception {
        checkpoint("snapshot 1", "complete 1");
        refusals.set(2);
        for (int id = 2; id <= 3; id++) {
            assertThatThrownBy(job.triggerSavepoint(store.location("kept"))::get)
                    .hasMessageContaining("the store is away");
            expect("savepoint " + id);
        }
        checkpoint("snapshot 4", "complete 4");
    }

    @Test
    void aJobThatHasEndedRefusesASavepoint() throws Exception {
        requests.close();
        job.getJobExecutionResult().get();
        assertThatThrownBy(job.triggerSavepoint(store.location("kept"))::get)
                .hasMessageContaining("the job is not running");
    }

    /** Asks for a checkpoint at each record. */
    private static final class Witness extends Operator<Long, Long> {
        private final BlockingQueue<String> seen;

        Witness(OperatorContext<Long> context, BlockingQueue<String> seen) {
            super(context);
            this.seen = seen;
        }

        @Override
        protected void process(Long value, long timestamp) {
            context.recovery().requestCheckpoint();
        }

        @Override
        public void prepareSnapshot(SnapshotRequest request) {
            seen.add((request.portable() ? "savepoint " : "snapshot ") + request.checkpointId());
        }

        @Override
        public void checkpointCompleted(long checkpointId) {
            seen.add("complete " + checkpointId);
        }
    }
}
