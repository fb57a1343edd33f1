package dev.headrace.flink.submit;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.flink.plan.Shipment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RpcOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** Where a job goes: to the Flink that launched the program, to one at an address, or to one in this JVM. */
final class Cluster {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String LOCAL = "local";
    private static final long NETWORK_BUFFER = 32 * 1024;
    private static final long SPARE_NETWORK_MEMORY = 64L << 20;
    private static final String JARS_OF_EVERY_CLUSTER =
            "flink-(dist|runtime|core|clients|streaming-java|datastream|shaded|rpc|annotations)-.*";

    private final StreamExecutionEnvironment environment;
    private @Nullable Path scratch;

    Cluster(Configuration chosen) {
        environment = FlinkSettings.isUnderFlink()
                ? StreamExecutionEnvironment.getExecutionEnvironment(chosen)
                : new StreamExecutionEnvironment(
                        withTarget(chosen), Thread.currentThread().getContextClassLoader());
    }

    private static Configuration withTarget(Configuration chosen) {
        Configuration settings = new Configuration(chosen).set(DeploymentOptions.ATTACHED, true);
        setIfAbsent(settings, DeploymentOptions.TARGET, settings.contains(RestOptions.ADDRESS) ? "remote" : LOCAL);
        return settings;
    }

    StreamExecutionEnvironment environment() {
        return environment;
    }

    /** Flink hands out the very object that it submits with. */
    Configuration settings() {
        return (Configuration) environment.getConfiguration();
    }

    boolean isLocal() {
        return LOCAL.equals(settings().get(DeploymentOptions.TARGET));
    }

    /** Completes the settings. Call {@link #release} when the job has ended. */
    void prepareFor(Shipment plan) throws IOException {
        Configuration settings = settings();
        if (isLocal()) {
            for (ConfigOption<String> host : List.of(
                    RestOptions.BIND_ADDRESS,
                    JobManagerOptions.BIND_HOST,
                    TaskManagerOptions.BIND_HOST,
                    TaskManagerOptions.HOST)) {
                setIfAbsent(settings, host, LOOPBACK);
            }
            setIfAbsent(settings, TaskManagerOptions.NUM_TASK_SLOTS, slotsFor(plan));
            // No call within one JVM is lost, but taking in a large job on a busy machine outlasts the default.
            setIfAbsent(settings, RpcOptions.ASK_TIMEOUT_DURATION, Duration.ofMinutes(5));
            if (!settings.contains(TaskManagerOptions.NETWORK_MEMORY_MAX)) {
                setIfAbsent(settings, TaskManagerOptions.NETWORK_MEMORY_MIN, networkMemoryFor(plan));
            }
            // Flink's default, the JobManager's heap, takes only a few megabytes of state.
            scratch = Files.createTempDirectory("headrace-flink");
            setIfAbsent(
                    settings,
                    CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                    scratch.toUri().toString());
        } else if (!FlinkSettings.isUnderFlink() && !settings.contains(PipelineOptions.JARS)) {
            settings.set(PipelineOptions.JARS, jarsOfClassPath());
        }
    }

    /** The given directory, or else the job's. Null leaves it to the cluster. */
    @Nullable
    String savepointDirectory(@Nullable String given) {
        String chosen = given != null ? given : settings().get(CheckpointingOptions.SAVEPOINT_DIRECTORY);
        return chosen == null ? null : FlinkSettings.asUri(chosen);
    }

    /** Where to put a savepoint that nobody has asked for, or null if there is no such place. */
    @Nullable
    String scratchDirectory() {
        return scratch == null ? null : scratch.toUri().toString();
    }

    void release() {
        if (scratch != null) {
            FileUtils.deleteDirectoryQuietly(scratch.toFile());
        }
    }

    private static int slotsFor(Shipment plan) {
        Map<String, Integer> widest = new HashMap<>();
        for (StreamNode step : plan.graph().nodes()) {
            widest.merge(String.valueOf(step.placement().slotSharingGroup()), step.parallelism(), Math::max);
        }
        // One more for what Flink puts into its default group.
        return widest.values().stream().mapToInt(Integer::intValue).sum() + (widest.containsKey("default") ? 0 : 1);
    }

    /** Flink's default does not grow with the job. A channel needs a buffer at its producer, and two at its consumer. */
    private static MemorySize networkMemoryFor(Shipment plan) {
        long channels = 0;
        for (JobVertex step : new JobGraph(plan.graph()).vertices()) {
            for (StreamEdge input : step.inputs()) {
                long producers = input.producer().parallelism();
                channels += input.partitioning().isPointwise()
                        ? Math.max(producers, step.parallelism())
                        : producers * step.parallelism();
            }
        }
        return new MemorySize(SPARE_NETWORK_MEMORY + 3 * channels * NETWORK_BUFFER);
    }

    private static List<String> jarsOfClassPath() {
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (Files.isDirectory(path)) {
                throw new InvalidProgramException(("The class path has the folder %s, and a cluster takes only jars. "
                                + "Build the job's jar, and run from that or name it in %s.")
                        .formatted(path, PipelineOptions.JARS.key()));
            }
            if (Files.exists(path) && !String.valueOf(path.getFileName()).matches(JARS_OF_EVERY_CLUSTER)) {
                jars.add(path.toUri().toString());
            }
        }
        return jars;
    }

    private static <T> void setIfAbsent(Configuration settings, ConfigOption<T> option, T value) {
        if (!settings.contains(option)) {
            settings.set(option, value);
        }
    }
}
