package dev.headrace.kafka.sink;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.committedValues;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.kafka.Kafka;
import dev.headrace.kafka.Warnings;
import dev.headrace.kafka.source.OffsetsInitializer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExactlyOnceTest {
    private static final Configuration NO_RESTARTS = Configuration.fromMap(Map.of("restart-strategy.type", "none"));

    @TempDir
    Path folder;

    private static void fail() {
        throw new SuppressRestartsException("stopped by the test", null);
    }

    private StreamExecutionEnvironment relay(String input, int parallelism, List<Sink<String>> sinks) {
        return Relay.job(broker().address(), input, folder.toString(), parallelism, sinks);
    }

    /** Waits until the topics have each number below the count, then stops the job and checks that none came twice. */
    private static void finish(JobClient job, int count, String... outputs) throws Exception {
        for (String output : outputs) {
            await(() -> job.getJobExecutionResult().isDone() || new HashSet<>(committedValues(output)).size() >= count);
        }
        job.drain().get();
        for (String output : outputs) {
            List<Integer> read =
                    committedValues(output).stream().map(Integer::valueOf).toList();
            assertThat(read.stream().sorted().map(String::valueOf).toList()).isEqualTo(numbers(0, count));
            assertThat(read.stream().filter(number -> number % 16 == 5).toList())
                    .isSorted();
        }
    }

    @Test
    @Tag("slow")
    void twoSinksLoseAndDoubleNothingWhenTheProcessIsKilledAndRescaled() throws Exception {
        String input = newTopic(4);
        String first = newTopic(1);
        String second = newTopic(1);
        Iterator<Integer> parallelisms = List.of(2, 3, 1).iterator();
        int count = 0;
        for (Relay.Moment moment : Relay.Moment.values()) {
            sendNumbers(input, 4, count, count + 20_000);
            count += 20_000;
            Jvm.run(
                    folder,
                    Relay.KILLED,
                    Relay.class.getName(),
                    broker().address(),
                    input,
                    first,
                    second,
                    folder,
                    parallelisms.next(),
                    moment);
        }

        try (JobClient job = relay(
                        input, 2, List.of(sink(first).build(), sink(second).build()))
                .executeAsync()) {
            finish(job, count, first, second);
        }
        assertThat(Kafka.read(first, "read_uncommitted").size())
                .as("with the messages of the transaction that was cut off")
                .isGreaterThan(count);
    }

    @Test
    @Tag("slow")
    void twoJobsLoseAndDoubleNothingWhenTheBrokerRestartsInATransaction() throws Exception {
        String input = newTopic(4);
        String first = newTopic(1);
        String second = newTopic(1);
        sendNumbers(input, 4, 0, 20_000);
        // Only the first run of a FutureTask does anything.
        FutureTask<Void> restart = new FutureTask<>(() -> {
            broker().restart();
            return null;
        });
        Interrupted.InTransaction.action = restart;
        var restarting = sink(first).setProperty("interceptor.classes", Interrupted.InTransaction.class.getName());

        try (JobClient two = relay(input, 2, List.of(sink(second).build())).executeAsync("two");
                JobClient one = relay(input, 2, List.of(restarting.build())).executeAsync("one")) {
            restart.get();
            sendNumbers(input, 4, 20_000, 40_000);
            finish(one, 40_000, first);
            finish(two, 40_000, second);
        }
    }

    @Test
    void aJobGoesOnFromItsSavepointsAtOtherParallelisms() throws Exception {
        String input = newTopic(4);
        String output = newTopic(1);
        Configuration start = new Configuration();
        int count = 0;
        for (int parallelism : List.of(2, 3, 1)) {
            // A new folder and no periodic checkpoint, so that only the savepoint carries anything over.
            var env = Relay.job(
                    broker().address(),
                    input,
                    folder.resolve("run" + count).toString(),
                    parallelism,
                    List.of(sink(output).build()));
            env.enableCheckpointing(3_600_000);
            env.configure(NO_RESTARTS);
            env.configure(start);
            sendNumbers(input, 4, count, count + 500);
            count += 1000;
            try (JobClient job = env.executeAsync()) {
                int before = count - 500;
                await(() -> job.triggerSavepoint(folder.toString()).get() != null
                        && committedValues(output).size() >= before);
                // These are on their way, held or unread when the job stops.
                sendNumbers(input, 4, before, count);
                start.set(
                        StateRecoveryOptions.SAVEPOINT_PATH,
                        job.stopWithSavepoint(false, folder.toString()).get());
            }
        }

        var last = relay(input, 2, List.of(sink(output).build()));
        last.configure(start);
        try (JobClient job = last.executeAsync()) {
            finish(job, count, output);
        }
    }

    @Test
    @Tag("slow")
    void aDrainedJobGoesOnWhereItWasDrained() throws Exception {
        String input = newTopic(4);
        String output = newTopic(1);
        for (int count = 100; count <= 200; count += 100) {
            sendNumbers(input, 4, count - 100, count);
            try (JobClient job = relay(input, 1, List.of(sink(output).build())).executeAsync()) {
                finish(job, count, output);
            }
        }
    }

    @Test
    void aProducerThatIsShutOutStartsOverWithoutFailingTheJob() throws Exception {
        String input = newTopic(4);
        String output = newTopic(1);
        sendNumbers(input, 4, 0, 100);
        var env = relay(
                input, 1, List.of(sink(output).setTransactionalIdPrefix(output).build()));
        env.configure(NO_RESTARTS);

        try (JobClient job = env.executeAsync()) {
            await(() -> committedValues(output).size() == 100);
            broker().admin().fenceProducers(markerGroups(output)).all().get();
            sendNumbers(input, 4, 100, 200);
            finish(job, 200, output);
        }
    }

    @Test
    @Tag("slow")
    void aMissingMarkerStopsTheRestoreUntilTheUserDecides() throws Exception {
        for (MissingMarkerPolicy policy : List.of(MissingMarkerPolicy.RESEND, MissingMarkerPolicy.SKIP)) {
            String input = newTopic(4);
            String output = newTopic(1);
            sendNumbers(input, 4, 0, 1000);
            var sink = sink(output).setTransactionalIdPrefix(output);
            Sink<String> failing = policy == MissingMarkerPolicy.RESEND
                    ? new Interrupted(sink, ExactlyOnceTest::fail, () -> {})
                    : new Interrupted(sink, () -> {}, ExactlyOnceTest::fail);
            assertThatThrownBy(() -> relay(input, 1, List.of(failing)).execute(output))
                    .hasMessageContaining("stopped by the test");
            // Waits for the marker to be stable, which a group must be to go. Expiry leaves the same state.
            committedValues(output);
            broker().admin().deleteConsumerGroups(markerGroups(output)).all().get();

            assertThatThrownBy(() -> relay(input, 1, List.of(sink.build())).execute(output))
                    .hasMessageContainingAll("has expired", "setMissingMarkerPolicy");

            try (Warnings warnings = new Warnings();
                    JobClient job = relay(
                                    input,
                                    1,
                                    List.of(sink.setMissingMarkerPolicy(policy).build()))
                            .executeAsync(output)) {
                sendNumbers(input, 4, 1000, 1100);
                finish(job, 1100, output);
                assertThat(warnings.text()).contains("has expired");
            }
        }
    }

    @Test
    void aGroupsOffsetsNeverRunAheadOfTheOutput() throws Exception {
        String input = newTopic(2);
        String output = newTopic(1);
        sendNumbers(input, 2, 0, 100);
        assertThatThrownBy(() -> relayFromGroup(input, new Interrupted(sink(output), ExactlyOnceTest::fail, () -> {})))
                .hasMessageContaining("stopped by the test");
        relayFromGroup(input, sink(output).build());
        assertThat(committedValues(output)).containsExactlyInAnyOrderElementsOf(numbers(0, 100));
    }

    /** Its checkpoints have no directory, so the next run starts from the group's offsets. */
    @SuppressWarnings({"deprecation", "removal"}) // Kafka has no public successor to OffsetResetStrategy.
    private static void relayFromGroup(String input, Sink<String> sink) throws Exception {
        var env = Kafka.env(2, "restart-strategy.type", "none").enableCheckpointing(3_600_000);
        var source = Kafka.source(input)
                .setGroupId(input)
                .setStartingOffsets(OffsetsInitializer.committedOffsets(OffsetResetStrategy.EARLIEST))
                .setBounded(OffsetsInitializer.latest());
        env.fromSource(source.build(), WatermarkStrategy.noWatermarks(), "input")
                .rebalance()
                .sinkTo(sink)
                .setParallelism(1);
        env.execute();
    }

    @Test
    void withoutCheckpointsTheJobIsNotRestarted() throws Exception {
        String output = newTopic(1);
        var env = Kafka.env(1, "restart-strategy.type", "fixed-delay", "restart-strategy.fixed-delay.delay", "1 ms");
        env.setRuntimeMode(RuntimeExecutionMode.BATCH)
                .fromSequence(0, 200)
                .map(number -> 1000 / (200 - number) + " ".repeat(100_000) + number)
                .sinkTo(sink(output)
                        .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                        .build());

        try (Warnings warnings = new Warnings()) {
            assertThatThrownBy(env::execute).hasMessageContaining("/ by zero");
            assertThat(warnings.text()).contains("has committed output that no checkpoint covers");
        }
        assertThat(committedValues(output).stream()
                        .map(text -> text.replace(" ", ""))
                        .toList())
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    private static List<String> markerGroups(String prefix) throws Exception {
        List<String> groups = broker().admin().listTransactions().all().get().stream()
                .map(TransactionListing::transactionalId)
                .filter(group -> group.startsWith(prefix + "-"))
                .toList();
        assertThat(groups).hasSize(1);
        return groups;
    }
}
