package dev.headrace.benchmarks.network;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.remote.RemoteSink;
import dev.headrace.datastream.remote.RemoteSource;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.remote.ConnectionManager;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.network.remote.PartitionServer;
import dev.headrace.network.remote.Publication;
import dev.headrace.network.remote.Subscription;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Records of 1 KB per microsecond over loopback, which is about gigabytes per second. Connecting is included. */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(RemoteChannelBenchmark.RECORDS)
public class RemoteChannelBenchmark {
    static final int RECORDS = 256 * 1024;
    private static final int RECORD_BYTES = 1024;
    private static final int SOCKET_BATCH = 128 * 1024;

    private final byte[] record = new byte[RECORD_BYTES];
    private final ExecutorService producers = Executors.newSingleThreadExecutor();
    private final NetworkBufferPool pool = new NetworkBufferPool(32);

    @Setup
    public void fill() {
        new Random(1).nextBytes(record);
    }

    @TearDown
    public void stop() {
        producers.shutdownNow();
    }

    /** Each end has its own manager, and so its own network thread, as in two processes. */
    @Benchmark
    public void remoteChannel(Blackhole sink) throws Exception {
        try (ConnectionManager publisher = new ConnectionManager();
                ConnectionManager subscriber = new ConnectionManager()) {
            PartitionServer server = publisher.listen(Endpoint.loopback(0));
            Publication publication = server.publish("records", new byte[0], 1);
            Future<?> producer = producers.submit(() -> {
                RecordWriter writer =
                        new RecordWriter(new PipelinedPartition(pool, pool.capacity(), publication.subpartitions()));
                for (int i = 0; i < RECORDS; i++) {
                    writer.emit(record, Drain.BYTES, 0);
                }
                writer.finish();
                return publication.confirmation(0).get();
            });
            Drain drain = new Drain(1);
            Subscription subscription = subscriber
                    .request(Endpoint.loopback(server.port()), "records")
                    .get()
                    .subscribe(0, drain.gate.channel(0));
            drain.read(RECORDS, sink);
            subscription.confirm();
            producer.get();
        }
    }

    /** Two whole jobs, which share one network thread since they share a JVM. */
    @Benchmark
    public JobExecutionResult remoteJobs() throws Exception {
        Endpoint endpoint;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            endpoint = Endpoint.loopback(free.getLocalPort());
        }
        byte[] each = record;
        StreamExecutionEnvironment publisher =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        publisher
                .fromSequence(1, RECORDS)
                .map(index -> each)
                .sinkTo(new RemoteSink<>(endpoint, "records", byte[].class));
        Future<JobExecutionResult> published = publisher.executeAsync().getJobExecutionResult();
        StreamExecutionEnvironment subscriber =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        subscriber
                .fromSource(
                        new RemoteSource<>(endpoint, "records", byte[].class), WatermarkStrategy.noWatermarks(), "In")
                .sinkTo(new DiscardingSink<>());
        subscriber.execute();
        return published.get();
    }

    /** A plain socket with one write for each record. */
    @Benchmark
    public void socketByRecord(Blackhole sink) throws Exception {
        sendRecords(UnaryOperator.identity(), sink);
    }

    /** A plain socket whose writer batches as the channel does. */
    @Benchmark
    public void socketBatched(Blackhole sink) throws Exception {
        sendRecords(out -> new BufferedOutputStream(out, SOCKET_BATCH), sink);
    }

    private void sendRecords(UnaryOperator<OutputStream> batching, Blackhole sink) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort())) {
            Future<?> producer = producers.submit(() -> {
                try (Socket accepted = listener.accept();
                        OutputStream out = batching.apply(accepted.getOutputStream())) {
                    for (int i = 0; i < RECORDS; i++) {
                        out.write(record);
                    }
                }
                return null;
            });
            DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), SOCKET_BATCH));
            for (int i = 0; i < RECORDS; i++) {
                byte[] received = new byte[RECORD_BYTES];
                in.readFully(received);
                sink.consume(received);
            }
            producer.get();
        }
    }

    /** The ceiling: as many bytes between direct buffers, with no record ever made or touched. */
    @Benchmark
    public void socketWithoutRecords() throws Exception {
        try (ServerSocketChannel listener =
                        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                SocketChannel socket = SocketChannel.open(listener.getLocalAddress())) {
            Future<?> producer = producers.submit(() -> {
                ByteBuffer batch = ByteBuffer.allocateDirect(SOCKET_BATCH);
                try (SocketChannel accepted = listener.accept()) {
                    for (long left = (long) RECORDS * RECORD_BYTES; left > 0; ) {
                        left -= accepted.write(batch.clear());
                    }
                }
                return null;
            });
            ByteBuffer batch = ByteBuffer.allocateDirect(SOCKET_BATCH);
            while (socket.read(batch) >= 0) {
                batch.clear();
            }
            producer.get();
        }
    }
}
