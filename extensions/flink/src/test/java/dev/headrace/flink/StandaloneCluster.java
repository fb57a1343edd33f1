package dev.headrace.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.GlobalConfiguration;

/** A JobManager and TaskManagers as JVMs of their own on loopback, whose class path has nothing of Headrace's. */
final class StandaloneCluster {
    private static final String SETTINGS = """
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.rpc.port: %d
        jobmanager.bind-host: 127.0.0.1
        jobmanager.memory.process.size: 1g
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        rest.port: %d
        io.tmp.dirs: %s
        heartbeat.interval: 1s
        state.backend.type: rocksdb
        rest.cache.checkpoint-statistics.timeout: 100ms
        taskmanager.host: 127.0.0.1
        taskmanager.bind-host: 127.0.0.1
        taskmanager.numberOfTaskSlots: 2
        taskmanager.cpu.cores: 1
        taskmanager.memory.task.heap.size: 256m
        taskmanager.memory.task.off-heap.size: 0b
        taskmanager.memory.network.min: 64m
        taskmanager.memory.network.max: 64m
        taskmanager.memory.managed.size: 64m
        taskmanager.memory.framework.heap.size: 128m
        taskmanager.memory.framework.off-heap.size: 128m
        taskmanager.memory.jvm-metaspace.size: 256m
        taskmanager.memory.jvm-overhead.min: 192m
        taskmanager.memory.jvm-overhead.max: 192m
        """;
    private static final String NOT_FLINKS = "(headrace-|byte-buddy|netty-|jackson-|fastcsv|jspecify).*";

    private final Path home;
    private final List<Process> processes = new ArrayList<>();
    private final RestClusterClient<String> client;

    StandaloneCluster(Path home) throws Exception {
        TestCluster.quietenFlink();
        this.home = Files.createDirectories(home);
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket rpc = new ServerSocket(0, 1, loopback);
                ServerSocket rest = new ServerSocket(0, 1, loopback)) {
            Files.writeString(
                    home.resolve("config.yaml"), SETTINGS.formatted(rpc.getLocalPort(), rest.getLocalPort(), home));
        }
        client = new RestClusterClient<>(GlobalConfiguration.loadConfiguration(home.toString()), "standalone");
        start("runtime.entrypoint.StandaloneSessionClusterEntrypoint", "--configDir", home.toString());
    }

    Process startTaskManager() throws IOException {
        return start("runtime.taskexecutor.TaskManagerRunner", "--configDir", home.toString());
    }

    RestClusterClient<String> client() {
        return client;
    }

    /** How many of the job's checkpoints are, say, {@code completed} or {@code restored}. */
    int checkpoints(JobID job, String outcome) throws Exception {
        Thread.sleep(200);
        URI address = URI.create(client.getWebInterfaceURL() + "/jobs/" + job + "/checkpoints");
        try (InputStream answer = address.toURL().openStream()) {
            String text = new String(answer.readAllBytes(), StandardCharsets.UTF_8);
            return Integer.parseInt(text.replaceFirst(".*?\"" + outcome + "\":(\\d+).*", "$1"));
        }
    }

    /** Whether a TaskManager has a temporary file of this name. */
    boolean hasFile(String name) {
        return holds(home.toFile(), name);
    }

    private static boolean holds(File folder, String name) {
        File[] entries = folder.listFiles();
        return entries != null
                && Stream.of(entries).anyMatch(entry -> entry.getName().equals(name) || holds(entry, name));
    }

    /** Flink's command line. Returns what it printed. */
    String flink(List<String> arguments) throws Exception {
        Process command = start("client.cli.CliFrontend", arguments.toArray(String[]::new));
        int status = command.waitFor();
        String printed = Files.readString(logOf(processes.indexOf(command)));
        assertThat(status).as(printed).isZero();
        return printed;
    }

    private Process start(String mainClass, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // As Flink's own scripts pass it.
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                flinkJars(),
                "org.apache.flink." + mainClass));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(logOf(processes.size()).toFile());
        builder.environment().put("FLINK_CONF_DIR", home.toString());
        Process process = builder.start();
        processes.add(process);
        return process;
    }

    private Path logOf(int process) {
        return home.resolve(process + ".log");
    }

    private static String flinkJars() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry ->
                        entry.endsWith(".jar") && !new File(entry).getName().matches(NOT_FLINKS))
                .collect(Collectors.joining(File.pathSeparator));
    }

    void stop() throws InterruptedException {
        processes.forEach(Process::destroyForcibly);
        for (Process process : processes) {
            process.waitFor();
        }
        client.close();
    }
}
