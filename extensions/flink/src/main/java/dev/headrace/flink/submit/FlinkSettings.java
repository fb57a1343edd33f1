package dev.headrace.flink.submit;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.support.Log;
import java.io.File;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.BatchShuffleMode;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateChangelogOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Carries settings from Flink's launcher to a job, and from the job to Flink. */
final class FlinkSettings {
    private static final String PROPERTY_PREFIX = "headrace.flink.";

    // What our operators, or the client, act on. The launcher's other settings go to Flink past us.
    private static final List<String> LAUNCH_KEYS = List.of(
            "headrace.",
            "parallelism.default",
            "pipeline.name",
            "pipeline.max-parallelism",
            "pipeline.auto-watermark-interval",
            "pipeline.generic-types",
            "pipeline.global-job-parameters",
            "pipeline.object-reuse",
            "pipeline.operator-chaining.enabled",
            "pipeline.serialization-config",
            "execution.runtime-mode",
            "execution.buffer-timeout",
            "execution.checkpointing.interval",
            "execution.checkpointing.timeout",
            "execution.state-recovery.path",
            "execution.state-recovery.ignore-unclaimed-state",
            "execution.savepoint.",
            "state.backend.type",
            "state.backend.rocksdb.");

    private FlinkSettings() {}

    /** Whether {@code flink run}, an application cluster or the web page has called the program's main method. */
    static boolean isUnderFlink() {
        return !StreamExecutionEnvironment.areExplicitEnvironmentsAllowed();
    }

    static boolean isDetached() {
        return isUnderFlink() && !launcher().get(DeploymentOptions.ATTACHED);
    }

    private static Configuration launcher() {
        return Configuration.fromMap(StreamExecutionEnvironment.getExecutionEnvironment()
                .getConfiguration()
                .toMap());
    }

    /** The launcher's settings, and any key that is given as a system property with the prefix. */
    static Map<String, String> fromLaunch() {
        Configuration launcher = isUnderFlink() ? launcher() : new Configuration();
        Map<String, String> settings = new HashMap<>(launcher.toMap());
        // A cluster may have it under its former key.
        launcher.getOptional(StateBackendOptions.STATE_BACKEND)
                .ifPresent(name -> settings.put(StateBackendOptions.STATE_BACKEND.key(), name));
        settings.keySet().removeIf(key -> LAUNCH_KEYS.stream().noneMatch(key::startsWith));
        for (String property : System.getProperties().stringPropertyNames()) {
            if (property.startsWith(PROPERTY_PREFIX)) {
                boolean own = property.equals(FlinkOptions.SHARED_PATHS.key());
                settings.put(
                        own ? property : property.substring(PROPERTY_PREFIX.length()), System.getProperty(property));
            }
        }
        return settings;
    }

    /** What the job has chosen. What it has left alone is the cluster's to decide. */
    static Configuration of(ExecutionConfig config) {
        Map<String, String> chosen = new HashMap<>(config.getSettings().toMap());
        // These are about our own types and operators, and Flink would apply them to the ones that carry ours.
        Stream.of(
                        PipelineOptions.SERIALIZATION_CONFIG,
                        PipelineOptions.MAX_PARALLELISM,
                        PipelineOptions.GLOBAL_JOB_PARAMETERS)
                .forEach(option -> chosen.remove(option.key()));
        chosen.keySet().removeIf(key -> key.startsWith("state.backend") || key.startsWith("execution.buffer-timeout"));
        Stream.of(CheckpointingOptions.CHECKPOINTS_DIRECTORY, CheckpointingOptions.SAVEPOINT_DIRECTORY)
                .forEach(option -> chosen.computeIfPresent(option.key(), (key, location) -> asUri(location)));
        return Configuration.fromMap(chosen)
                .set(
                        PipelineOptions.GLOBAL_JOB_PARAMETERS,
                        config.getGlobalJobParameters().toMap())
                .set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ofMillis(config.getAutoWatermarkInterval()));
    }

    /** We take a plain path for a directory, and Flink only a URI. */
    static String asUri(String location) {
        var path = new org.apache.flink.core.fs.Path(location.strip());
        return path.toUri().getScheme() == null ? "file:" + new File(location.strip()).getAbsolutePath() : location;
    }

    /** Sets what the runner's operators depend on, whatever the job or the cluster says. */
    static void enforce(ExecutionConfig config, Configuration flink) {
        if (flink.get(CheckpointingOptions.ENABLE_UNALIGNED)
                || flink.get(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE) != CheckpointingMode.EXACTLY_ONCE) {
            Log.warn("On Flink, the checkpoints of a Headrace job are always aligned and exactly-once.");
        }
        flink.set(CheckpointingOptions.ENABLE_UNALIGNED, false)
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                .set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true)
                // The job's steward keeps the time-out, since a sink may extend it.
                .set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofDays(365))
                .set(PipelineOptions.OPERATOR_CHAINING, true)
                .set(PipelineOptions.OBJECT_REUSE, config.isObjectReuseEnabled())
                // Flink's back end holds nothing. Ours is chosen by the job's own copy of this setting.
                .set(StateBackendOptions.STATE_BACKEND, "hashmap")
                .set(StateChangelogOptions.ENABLE_STATE_CHANGE_LOG, false)
                .set(
                        ExecutionOptions.RUNTIME_MODE,
                        RuntimeExecutionMode.valueOf(config.getRuntimeMode().name()));
        if (!config.isCheckpointingEnabled()) {
            flink.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
        }
        if (config.isBatch()) {
            // The adaptive scheduler would give a subtask other channels than those that our routers chose for it.
            flink.set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default)
                    .set(ExecutionOptions.BATCH_SHUFFLE_MODE, BatchShuffleMode.ALL_EXCHANGES_BLOCKING);
        }
    }
}
