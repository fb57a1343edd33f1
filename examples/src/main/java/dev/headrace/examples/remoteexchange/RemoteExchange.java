package dev.headrace.examples.remoteexchange;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.remote.RemoteSink;
import dev.headrace.datastream.remote.RemoteSource;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.network.remote.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;

/**
 * {@code ./run remote-exchange}: one JVM publishes sensor readings, and a second one windows them.
 *
 * <p>With {@code publish PORT} or {@code subscribe PORT} it runs one end only, to try from two terminals.
 */
public final class RemoteExchange {
    private static final String STREAM = "readings";
    private static final String SECRET_VARIABLE = "READINGS_SECRET";
    private static final int SENSORS = 3;
    private static final long READINGS = 1_800_000;

    record Reading(int sensor, long time, long count) {}

    private RemoteExchange() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            System.exit(runBothEnds());
        }
        if (args.length != 2 || !args[0].matches("publish|subscribe") || !args[1].matches("[0-9]{1,5}")) {
            System.err.println("Usage: ./run remote-exchange [publish PORT | subscribe PORT]");
            System.exit(2);
        }
        Endpoint endpoint = Endpoint.loopback(Integer.parseInt(args[1]));
        String secret = System.getenv(SECRET_VARIABLE);
        if (secret != null) {
            endpoint = endpoint.withSharedSecret(secret);
        }
        if (args[0].equals("publish")) {
            publish(endpoint);
        } else {
            subscribe(endpoint);
        }
    }

    private static void publish(Endpoint endpoint) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromSequence(0, READINGS - 1)
                .map(index -> new Reading((int) (index % SENSORS), index / 10, 1))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Reading>forMonotonousTimestamps()
                        .withTimestampAssigner((reading, previous) -> reading.time()))
                .sinkTo(new RemoteSink<>(endpoint, STREAM, Reading.class));
        env.execute("Publisher");
        say("the subscriber has confirmed all " + READINGS + " readings");
    }

    private static void subscribe(Endpoint endpoint) throws Exception {
        // The publisher's timestamps and watermarks come with the stream.
        StreamExecutionEnvironment.getExecutionEnvironment()
                .fromSource(
                        new RemoteSource<>(endpoint, STREAM, Reading.class), WatermarkStrategy.noWatermarks(), STREAM)
                .keyBy(Reading::sensor)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .sum("count")
                .executeAndCollect("Subscriber")
                .forEachRemaining(total -> say("sensor %d sent %d readings in minute %d"
                        .formatted(total.sensor(), total.count(), total.time() / 60_000)));
    }

    private static void say(String text) {
        System.out.println("process " + ProcessHandle.current().pid() + ": " + text);
    }

    private static int runBothEnds() throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String secret = UUID.randomUUID().toString();
        Process publisher = start("publish", port, secret);
        Process subscriber = start("subscribe", port, secret);
        return Math.max(subscriber.waitFor(), publisher.waitFor());
    }

    private static Process start(String role, int port, String secret) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder process = new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), RemoteExchange.class.getName(), role, "" + port);
        // Not an argument, which other users of the machine can read.
        process.environment().put(SECRET_VARIABLE, secret);
        return process.inheritIO().start();
    }
}
