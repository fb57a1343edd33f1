package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SourcesAndSinksTest {
    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);

    private <T> DataStream<T> read(Source<T, ?> source) {
        return env.fromSource(source, WatermarkStrategy.noWatermarks(), "input");
    }

    @Test
    void aSinkMayKeepWhatASourceReuses() throws Exception {
        SharedHandle<List<int[]>> kept = SharedHandle.of(new ArrayList<>());
        int[] reused = new int[1];
        TypeInformation<int[]> type = TypeInformation.of(int[].class);
        read(Source.of(type, out -> {
                    for (reused[0] = 0; reused[0] < 3; reused[0]++) {
                        out.collect(reused);
                    }
                }))
                .sinkTo(Sink.of(record -> kept.get().add(record)));
        env.execute();
        read(new DataGeneratorSource<>(
                        index -> {
                            reused[0] = 3 + index.intValue();
                            return reused;
                        },
                        2,
                        type))
                .sinkTo(Sink.of(record -> kept.get().add(record)));
        env.execute();
        assertThat(kept.get()).extracting(record -> record[0]).containsExactly(0, 1, 2, 3, 4);
    }

    @Property(tries = 20, seed = "42")
    void aGeneratorGivesEachIndexOnce(
            @ForAll @IntRange(max = 40) int count, @ForAll @IntRange(min = 1, max = 5) int parallelism)
            throws Exception {
        env.setParallelism(parallelism);
        assertThat(read(new DataGeneratorSource<>(n -> n, count, RateLimiterStrategy.perSecond(5000), Types.LONG))
                        .executeAndCollect(100))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, count).boxed().toList());
    }

    @Test
    void aRateLimitHoldsForTheWholeSource() throws Exception {
        env.setParallelism(2);
        read(new DataGeneratorSource<>(n -> n, 2002, RateLimiterStrategy.perSecond(10_000), Types.LONG))
                .sinkTo(new DiscardingSink<>());
        assertThat(env.execute().getNetRuntime()).isGreaterThanOrEqualTo(199);
    }

    /** Serves each text to one connection, in turn. */
    private List<String> lines(String delimiter, int retries, byte[]... texts) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var unused = CompletableFuture.runAsync(() -> {
                for (byte[] text : texts) {
                    try (Socket client = server.accept()) {
                        client.getOutputStream().write(text);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            });
            return env.socketTextStream("127.0.0.1", server.getLocalPort(), delimiter, retries)
                    .executeAndCollect(100_000);
        }
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void aSocketIsCutAtDelimitersWhereverItsReadsEnd() throws Exception {
        List<String> sent = IntStream.range(0, 20_000)
                .mapToObj(i -> "\u00e9".repeat(i % 5) + i)
                .toList();
        assertThat(lines("<|>", 0, utf8(String.join("<|>", sent)))).isEqualTo(sent);
        assertThat(lines("\n", 0, utf8("\ufeff" + String.join("\r\n", sent) + "\r\n")))
                .isEqualTo(sent);
    }

    @Test
    void aSocketIsConnectedAgainAsOftenAsAsked() throws Exception {
        assertThat(lines("\n", 1, utf8("a\nb"), utf8("c\n"))).containsExactly("a", "b", "c");
    }

    @Test
    void badSocketInputIsNamed() {
        assertThatThrownBy(() -> lines("\n", 0, new byte[] {'a', (byte) 0xe9, '\n'}))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> lines("\n", 0, new byte[5 << 20]))
                .hasMessageContaining("4194304 characters with no delimiter");
    }

    @Test
    void aRefusedConnectionIsNamed() throws IOException {
        // Bound, so that the port is ours, but not listening.
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            assertThatThrownBy(() -> env.socketTextStream("127.0.0.1", reserved.getLocalPort())
                            .executeAndCollect(1))
                    .hasMessageContainingAll("127.0.0.1:" + reserved.getLocalPort(), "Is a server listening");
        }
    }

    @Test
    void cancellingClosesAQuietSocket() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            env.socketTextStream("127.0.0.1", server.getLocalPort(), "\n", -1).print();
            JobClient job = env.executeAsync();
            try (Socket client = server.accept()) {
                job.close();
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    /** Stages records, and commits them by the test's rule. */
    private record Staging(SharedHandle<Consumer<Committer.CommitRequest<String>>> rule)
            implements Sink<String>, SupportsCommitter<String>, Committer<String>, SimpleVersionedSerializer<String> {
        @Override
        public SinkWriter<String> createWriter(WriterInitContext init) {
            return new CommittingSinkWriter<String, String>() {
                private final List<String> staged = new ArrayList<>();

                @Override
                public void write(String element, Context context) {
                    staged.add(element);
                }

                @Override
                public void flush(boolean endOfInput) {}

                @Override
                public List<String> prepareCommit() {
                    return staged;
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Committer<String> createCommitter(CommitterInitContext context) {
            return this;
        }

        @Override
        public void commit(Collection<CommitRequest<String>> requests) {
            requests.forEach(rule.get());
        }

        @Override
        public void close() {}

        @Override
        public SimpleVersionedSerializer<String> getCommittableSerializer() {
            return this;
        }

        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(String value) {
            return utf8(value);
        }

        @Override
        public String deserialize(int version, byte[] serialized) {
            return new String(serialized, StandardCharsets.UTF_8);
        }
    }

    private void commit(DataStream<String> stream, Consumer<Committer.CommitRequest<String>> rule) throws Exception {
        stream.sinkTo(new Staging(SharedHandle.of(rule))).name("ledger");
        env.execute();
    }

    @Test
    void aJobThatFailsCommitsNothing() {
        List<Object> committed = new ArrayList<>();
        assertThatThrownBy(() -> commit(env.fromData("ab", "").map(text -> text.substring(1)), committed::add))
                .hasCauseInstanceOf(StringIndexOutOfBoundsException.class);
        assertThat(committed).isEmpty();
    }

    @Test
    void aCommitThatFailsIsNeverSilent() throws Exception {
        assertThatThrownBy(() -> commit(
                        env.fromData("tx-1"),
                        request -> request.signalFailedWithUnknownReason(new IOException("gone"))))
                .hasMessageContainingAll("ledger", "tx-1", "gone");
        try (CapturedLog log = new CapturedLog()) {
            commit(env.fromData("tx-2"), request -> request.signalFailedWithKnownReason(new IOException("expired")));
            assertThat(log.await("tx-2")).contains("ledger", "lost", "expired");
        }
    }

    @Test
    @Tag("slow")
    void endlessCommitRetriesFailTheJob() {
        assertThatThrownBy(() -> commit(env.fromData("tx-3"), Committer.CommitRequest::retryLater))
                .hasMessageContainingAll("10 retries", "tx-3");
    }

    @Test
    void aWritersTimerFiresWhileTheInputIsQuiet() throws Exception {
        SharedHandle<CompletableFuture<Boolean>> fired = SharedHandle.of(new CompletableFuture<>());
        read(new PushSource<>(String.class)).sinkTo(init -> {
            Thread task = Thread.currentThread();
            ProcessingTimeService clock = init.getProcessingTimeService();
            var unused = clock.registerTimer(
                    clock.getCurrentProcessingTime() + 5,
                    time -> fired.get().complete(task.equals(Thread.currentThread())));
            return new DiscardingSink<String>().createWriter(init);
        });
        try (JobClient job = env.executeAsync()) {
            assertThat(fired.get().get()).isTrue();
            assertThat(job.getJobExecutionResult()).isNotDone();
        }
    }
}
