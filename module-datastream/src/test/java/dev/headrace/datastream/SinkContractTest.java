package dev.headrace.datastream;

import static dev.headrace.datastream.RecoveryJobs.environment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.InitContext;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine gives a sink: room for its committables, dead letters, and time. */
class SinkContractTest {
    private static final int MEGABYTE = 1 << 20;

    private final Store store = new Store();

    @TempDir
    Path folder;

    /** Takes each number once. It refuses the negative ones, and only when they are committed. */
    private static final class Store {
        final Set<Long> committed = Collections.synchronizedSet(new LinkedHashSet<>());
        final AtomicInteger largestCall = new AtomicInteger();
        volatile boolean away;
        volatile long commitMillis;
        volatile boolean asksForTime;
    }

    /** A committable is a number, padded to a size. */
    private record Holding(SharedHandle<Store> store, int size) implements Sink<Long>, SupportsCommitter<Long> {
        @Override
        public SinkWriter<Long> createWriter(WriterInitContext context) {
            return new CommittingSinkWriter<Long, Long>() {
                private CommittableOutput<Long> output;

                @Override
                public void sendCommittablesTo(CommittableOutput<Long> engines) {
                    output = engines;
                }

                @Override
                public void write(Long number, Context about) throws IOException, InterruptedException {
                    output.add(number);
                }

                @Override
                public void flush(boolean endOfInput) {}

                @Override
                public List<Long> prepareCommit() {
                    return List.of();
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Committer<Long> createCommitter(CommitterInitContext context) {
            Store target = store.get();
            return new Committer<>() {
                @Override
                public void commit(Collection<CommitRequest<Long>> requests) throws IOException, InterruptedException {
                    if (target.away) {
                        throw new SuppressRestartsException("The store is away.", null);
                    }
                    InitContext.Waiting wait = () -> Thread.sleep(target.commitMillis);
                    if (target.asksForTime) {
                        context.withoutCheckpointTimeout(wait);
                    } else {
                        wait.run();
                    }
                    target.largestCall.accumulateAndGet(requests.size(), Math::max);
                    for (CommitRequest<Long> request : requests) {
                        long number = request.getCommittable();
                        if (number < 0) {
                            context.reject(new DeadLetter("store", "" + number, new byte[0], "It is negative."), null);
                        } else {
                            target.committed.add(number);
                        }
                    }
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public SimpleVersionedSerializer<Long> getCommittableSerializer() {
            return new SimpleVersionedSerializer<>() {
                @Override
                public int getVersion() {
                    return 1;
                }

                @Override
                public byte[] serialize(Long number) {
                    return ByteBuffer.allocate(size).putLong(number).array();
                }

                @Override
                public Long deserialize(int version, byte[] bytes) {
                    return ByteBuffer.wrap(bytes).getLong();
                }
            };
        }
    }

    private Sink<Long> sink(int size) {
        return new Holding(SharedHandle.of(store), size);
    }

    private StreamExecutionEnvironment resuming(int parallelism) {
        return environment(parallelism, "execution.checkpointing.dir", folder).enableCheckpointing(3_600_000);
    }

    /** More than all spools' share of the heap, so that some is in a file. */
    @Test
    void committablesGoThroughACheckpointInOrderAndInPortions() throws Exception {
        store.away = true;
        var first = resuming(1);
        first.fromSequence(0, 79).sinkTo(sink(MEGABYTE));
        assertThatThrownBy(first::execute).hasMessageContaining("is away");

        store.away = false;
        var second = resuming(2);
        second.fromSequence(0, 79).sinkTo(sink(MEGABYTE));
        second.execute();

        assertThat(store.committed)
                .containsExactlyElementsOf(LongStream.range(0, 80).boxed().toList());
        assertThat(store.largestCall.get()).isBetween(1, 16);
    }

    @ParameterizedTest
    @CsvSource({"3,128,2,128", "2,128,3,7", "3,3,1,500", "1,128,4,4"})
    void eachRestoredCommittableGoesToOneSubtask(int before, int groupsBefore, int after, int groupsAfter)
            throws Exception {
        store.away = true;
        var first = resuming(before).setMaxParallelism(groupsBefore);
        first.fromSequence(-30, -1).sinkTo(sink(8));
        assertThatThrownBy(first::execute).hasMessageContaining("is away");

        store.away = false;
        var second = resuming(after).setMaxParallelism(groupsAfter);
        List<String> letters = second.fromSequence(-30, -1)
                .sinkTo(sink(8))
                .deadLetters()
                .map(DeadLetter::position)
                .executeAndCollect(100);

        assertThat(letters).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void anotherKindOfSinkIsRefusedTheCommittables() throws Exception {
        store.away = true;
        var first = resuming(1);
        first.fromSequence(0, 3).sinkTo(sink(8)).uid("sink");
        assertThatThrownBy(first::execute).hasMessageContaining("is away");

        var second = resuming(1);
        second.fromSequence(0, 3).sinkTo(new DiscardingSink<>()).uid("sink");
        assertThatThrownBy(second::execute).hasMessageContaining("holds \"committables\"");
    }

    @Test
    void aRejectedRecordStopsTheJobUntilItsLettersAreRead() throws Exception {
        var first = resuming(1);
        first.fromData(1L, -2L, 3L).sinkTo(sink(8));
        assertThatThrownBy(first::execute).hasMessageContainingAll("store, -2: It is negative.", "deadLetters()");

        var second = resuming(1);
        second.fromData(1L, -2L, 3L)
                .sinkTo(sink(8))
                .deadLetters()
                .map(letter -> -Long.parseLong(letter.position()))
                .sinkTo(sink(8));
        assertThat(second.execute().getDeadLetterCount()).isEqualTo(1);
        assertThat(store.committed).containsExactly(1L, 3L, 2L);
    }

    @Test
    void lettersOfACommitThatStopsTheJobComeAtTheNextStart() throws Exception {
        Queue<String> letters = new ConcurrentLinkedQueue<>();
        SharedHandle<Queue<String>> shared = SharedHandle.of(letters);
        for (int run = 0; run < 2; run++) {
            var env = resuming(1);
            PushSource<Long> input = new PushSource<>(Types.LONG);
            env.fromSource(input, WatermarkStrategy.noWatermarks(), "input")
                    .sinkTo(sink(8))
                    .deadLetters()
                    .sinkTo(Sink.of(letter -> shared.get().add(letter.position())));
            try (CapturedLog log = new CapturedLog();
                    JobClient job = env.executeAsync()) {
                if (run == 0) {
                    input.push(-1L);
                }
                job.stopWithSavepoint(false, folder.resolve("savepoints").toString())
                        .get();
                job.getJobExecutionResult().get();
                assertThat(log.messages()).anyMatch(message -> message.contains("It is negative."));
            }
            assertThat(letters).hasSize(run);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("slow")
    void aSinkThatAsksForTimeTimesNoCheckpointOut(boolean asks) throws Exception {
        store.commitMillis = 3000;
        store.asksForTime = asks;
        var env = environment(1, "execution.checkpointing.timeout", "1 s", "restart-strategy.type", "none")
                .enableCheckpointing(10);
        PushSource<Long> input = new PushSource<>(Types.LONG);
        env.fromSource(input, WatermarkStrategy.noWatermarks(), "input").sinkTo(sink(8));
        try (JobClient job = env.executeAsync()) {
            input.push(1L);
            while (store.committed.isEmpty() && !job.getJobExecutionResult().isDone()) {
                Thread.sleep(10);
            }
            assertThat(job.getJobExecutionResult().isCompletedExceptionally()).isEqualTo(!asks);
        }
    }
}
