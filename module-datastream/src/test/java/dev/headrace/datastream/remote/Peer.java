package dev.headrace.datastream.remote;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.network.remote.Endpoint;
import dev.headrace.types.Types;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** An endless job at one end of a link, in a JVM of its own, for a test to kill. */
public final class Peer {
    private Peer() {}

    static Endpoint freeEndpoint() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Endpoint.loopback(free.getLocalPort());
        }
    }

    static Process start(String role, Endpoint endpoint) throws Exception {
        Path tests = Path.of(
                Peer.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String classPath = String.join(
                File.pathSeparator,
                tests.resolveSibling("test-classes").toString(),
                System.getProperty("jdk.module.path", ""),
                System.getProperty("java.class.path"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", classPath, Peer.class.getName(), role, "" + endpoint.port())
                .redirectErrorStream(true)
                .start();
    }

    public static void main(String[] args) throws Exception {
        Endpoint endpoint = Endpoint.loopback(Integer.parseInt(args[1]));
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        if (args[0].equals("publisher")) {
            env.fromSequence(0, Long.MAX_VALUE - 1).sinkTo(new RemoteSink<>(endpoint, "numbers", Types.LONG));
        } else {
            env.fromSource(new RemoteSource<>(endpoint, "numbers", Types.LONG), WatermarkStrategy.noWatermarks(), "In")
                    .filter(number -> number == 0)
                    .print();
        }
        // Bounded, in case the test that started it is killed first.
        try (JobClient job = env.executeAsync()) {
            job.getJobExecutionResult().get(2, TimeUnit.MINUTES);
        }
    }
}
