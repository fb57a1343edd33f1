// A generator is opened per subtask; a socket's text is cut into lines; a two-phase sink commits at the end, with a retry.
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.connector.datagen.source.GeneratorFunction;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.PrintSink;

public class ApiSourcesAndSinks {
    public static class Numbered implements GeneratorFunction<Long, String> {
        private int subtasks;
        @Override public void open(SourceReaderContext context) { subtasks = context.currentParallelism(); }
        @Override public String map(Long index) { return index + "/" + subtasks; }
    }

    public static class Ledger implements Sink<Long>, SupportsCommitter<String> {
        @Override public SinkWriter<Long> createWriter(WriterInitContext context) {
            System.out.println("writer " + context.getTaskInfo().getIndexOfThisSubtask() + " of " + context.getJobInfo().getJobName());
            return new CommittingSinkWriter<Long, String>() {
                private final List<String> staged = new ArrayList<>();
                @Override public void write(Long n, Context ctx) { staged.add(n + "@" + ctx.timestamp()); }
                @Override public void flush(boolean endOfInput) { System.out.println("flush " + endOfInput); }
                @Override public Collection<String> prepareCommit() { List<String> all = List.copyOf(staged); staged.clear(); return all; }
                @Override public void close() {}
            };
        }

        @Override public Committer<String> createCommitter(CommitterInitContext context) {
            return new Committer<String>() {
                @Override public void commit(Collection<CommitRequest<String>> requests) {
                    for (CommitRequest<String> request : requests) {
                        System.out.println("commit " + request.getCommittable() + " retries " + request.getNumberOfRetries());
                        if (request.getCommittable().startsWith("2") && request.getNumberOfRetries() < 2) request.updateAndRetryLater(request.getCommittable() + "+");
                    }
                }
                @Override public void close() {}
            };
        }

        @Override public SimpleVersionedSerializer<String> getCommittableSerializer() {
            return new SimpleVersionedSerializer<String>() {
                @Override public int getVersion() { return 1; }
                @Override public byte[] serialize(String text) { return text.getBytes(StandardCharsets.UTF_8); }
                @Override public String deserialize(int version, byte[] bytes) { return new String(bytes, StandardCharsets.UTF_8); }
            };
        }
    }

    static void serve(StreamExecutionEnvironment env, String text, String delimiter) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            new Thread(() -> {
                try (Socket client = server.accept(); OutputStream out = client.getOutputStream()) {
                    out.write(text.getBytes(StandardCharsets.UTF_8));
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }).start();
            System.out.println(env.socketTextStream("127.0.0.1", server.getLocalPort(), delimiter).map(line -> "<" + line.replace("\n", "LF") + ">").executeAndCollect(100));
        }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(3);
        List<String> generated = env.fromSource(new DataGeneratorSource<>(new Numbered(), 8, RateLimiterStrategy.perSecond(300), Types.STRING),
                WatermarkStrategy.noWatermarks(), "numbers").executeAndCollect(100);
        generated.sort(null);
        System.out.println(generated);

        env.setParallelism(1);
        serve(env, "one\r\n\ntwo words\nlast", "\n");
        serve(env, "a||b\n||||c|", "||");

        env.fromSource(new NumberSequenceSource(1, 3), WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((n, ts) -> n * 10), "entries").sinkTo(new Ledger());
        env.execute("ledger");

        env.fromData(7L).sinkTo(new Ledger());
        env.execute("no timestamps");

        env.fromData("plain").sinkTo(new PrintSink<>());
        env.execute();
        env.fromData("labelled").sinkTo(new PrintSink<>("label"));
        env.execute();
        env.fromData("first of two").global().print("label").setParallelism(2);
        env.execute();
    }
}
