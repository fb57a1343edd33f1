package dev.headrace.datastream.config;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MemorySize;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.File;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of a job. A job keeps the values that were in force when it was executed. */
public final class ExecutionConfig implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The most subtasks that an operator can have. */
    public static final int PARALLELISM_LIMIT = 1 << 15;

    private int parallelism = Runtime.getRuntime().availableProcessors();
    private int maxParallelism = -1;
    private SerializerConfig serializerConfig = new SerializerConfig();
    private long autoWatermarkInterval = 200;
    private long bufferTimeout = 10;
    private boolean objectReuse;
    private boolean chaining = true;
    private long watermarkStallWarning = 10_000;
    private boolean progressBar;
    private long cancellationTimeout = 30_000;
    private RuntimeExecutionMode runtimeMode = RuntimeExecutionMode.STREAMING;
    private BatchShuffleMode shuffleMode = BatchShuffleMode.ALL_EXCHANGES_HYBRID_SELECTIVE;
    private @Nullable MemorySize managedMemory;
    private String tempDirectories = "";
    private String shuffleCompression = "NONE";
    private String jobName = "Headrace job";
    private GlobalJobParameters parameters = new GlobalJobParameters();
    // Null until something is configured, so that a plain job loads none of the classes for that.
    private @Nullable Configuration settings;

    public ExecutionConfig() {}

    public ExecutionConfig copy() {
        ExecutionConfig copy = new ExecutionConfig();
        copy.parallelism = parallelism;
        copy.maxParallelism = maxParallelism;
        copy.serializerConfig = serializerConfig.copy();
        copy.autoWatermarkInterval = autoWatermarkInterval;
        copy.bufferTimeout = bufferTimeout;
        copy.objectReuse = objectReuse;
        copy.chaining = chaining;
        copy.cancellationTimeout = cancellationTimeout;
        copy.watermarkStallWarning = watermarkStallWarning;
        copy.progressBar = progressBar;
        copy.jobName = jobName;
        copy.runtimeMode = runtimeMode;
        copy.shuffleMode = shuffleMode;
        copy.managedMemory = managedMemory;
        copy.tempDirectories = tempDirectories;
        copy.shuffleCompression = shuffleCompression;
        Map<String, String> current = parameters.toMap();
        copy.parameters = current.isEmpty() ? new GlobalJobParameters() : Configuration.fromMap(current);
        copy.settings = settings == null ? null : new Configuration(settings);
        return copy;
    }

    /** Takes over the settings that are present, and logs a warning for each key that has no effect. */
    public void configure(ReadableConfig configuration) {
        Set<String> unused = Settings.apply(configuration, this);
        if (!unused.isEmpty()) {
            String runner = liveSettings().get(ExecutionOptions.RUNNER, "");
            UnusedKeys.warnOf(unused, runner.strip().equalsIgnoreCase("flink"));
        }
    }

    /** The settings in force, under their keys. */
    public Configuration toConfiguration() {
        return Settings.of(this);
    }

    /** All that has been configured, under the keys it was given with: where extensions read their options. */
    public ReadableConfig getSettings() {
        return settings == null ? new Configuration() : new Configuration(settings);
    }

    /** Whether {@link #getSettings} may hold anything. */
    public boolean hasSettings() {
        return settings != null;
    }

    void keep(Configuration given) {
        liveSettings().addAll(given);
    }

    private Configuration liveSettings() {
        if (settings == null) {
            settings = new Configuration();
        }
        return settings;
    }

    /** Changes to the returned object apply to this job. */
    public CheckpointConfig getCheckpointConfig() {
        return new CheckpointConfig(liveSettings());
    }

    /** Whether the job takes periodic checkpoints. One in batch mode never does. */
    public boolean isCheckpointingEnabled() {
        return settings != null && !isBatch() && getCheckpointConfig().isCheckpointingEnabled();
    }

    /** A serializer for one thread's use, made as this job's settings ask. */
    public <T> TypeSerializer<T> serializerFor(TypeInformation<T> type) {
        return serializerConfig.serializerFor(type);
    }

    /** Registrations, limits and the Kryo fallback. Changes to the returned object apply to this job. */
    public SerializerConfig getSerializerConfig() {
        return serializerConfig;
    }

    public int getParallelism() {
        return parallelism;
    }

    /** The number of subtasks of the operators that are added from now on. The default is the number of cores. */
    public ExecutionConfig setParallelism(int parallelism) {
        this.parallelism = checkParallelism(parallelism);
        return this;
    }

    /** The number of key groups, or -1 if each operator derives it from its parallelism. */
    public int getMaxParallelism() {
        return maxParallelism;
    }

    public void setMaxParallelism(int maxParallelism) {
        this.maxParallelism = checkParallelism(maxParallelism);
    }

    /** Returns the argument if an operator can have that many subtasks, and throws otherwise. */
    public static int checkParallelism(int parallelism) {
        if (parallelism < 1 || parallelism > PARALLELISM_LIMIT) {
            throw new IllegalArgumentException(
                    "A parallelism must be from 1 to " + PARALLELISM_LIMIT + ", not " + parallelism + ".");
        }
        return parallelism;
    }

    public long getAutoWatermarkInterval() {
        return autoWatermarkInterval;
    }

    /** The milliseconds between periodic watermarks, 200 by default; 0 turns them off. */
    public ExecutionConfig setAutoWatermarkInterval(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("The watermark interval must not be negative: " + millis + ".");
        }
        autoWatermarkInterval = millis;
        return this;
    }

    /** In milliseconds; see {@link PipelineOptions#WATERMARK_STALL_WARNING}. */
    public long getWatermarkStallWarning() {
        return watermarkStallWarning;
    }

    void setWatermarkStallWarning(long millis) {
        watermarkStallWarning = millis;
    }

    public boolean isProgressBarEnabled() {
        return progressBar;
    }

    /** Whether an embedded job with bounded input shows its progress, if standard output is a terminal. */
    public ExecutionConfig setProgressBarEnabled(boolean enabled) {
        progressBar = enabled;
        return this;
    }

    public long getBufferTimeout() {
        return bufferTimeout;
    }

    /**
     * The longest, in milliseconds, that a busy task keeps records in a partly filled buffer: 10 by default, and -1 for
     * no limit. A task that runs out of input flushes at once, whatever this says.
     */
    public ExecutionConfig setBufferTimeout(long millis) {
        if (millis < -1) {
            throw new IllegalArgumentException("The buffer time-out must be -1 or more, not " + millis + ".");
        }
        bufferTimeout = millis;
        return this;
    }

    public boolean isChainingEnabled() {
        return chaining;
    }

    /** Gives every operator threads of its own. */
    public ExecutionConfig disableChaining() {
        chaining = false;
        return this;
    }

    public boolean isObjectReuseEnabled() {
        return objectReuse;
    }

    /** Passes mutable records along a chain without copying. No function may then keep or change one that it has passed on. */
    public ExecutionConfig enableObjectReuse() {
        objectReuse = true;
        return this;
    }

    public ExecutionConfig disableObjectReuse() {
        objectReuse = false;
        return this;
    }

    void setObjectReuse(boolean enabled) {
        objectReuse = enabled;
    }

    void setChaining(boolean enabled) {
        chaining = enabled;
    }

    /** The name of a job that is executed without one; see {@link PipelineOptions#NAME}. */
    public String getJobName() {
        return jobName;
    }

    void setJobName(String name) {
        jobName = name;
    }

    public long getTaskCancellationTimeout() {
        return cancellationTimeout;
    }

    /** The milliseconds that a stopping job waits for its threads before it gives them up: 30,000 by default, 0 for ever. */
    public ExecutionConfig setTaskCancellationTimeout(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("The cancellation time-out must not be negative: " + millis + ".");
        }
        cancellationTimeout = millis;
        return this;
    }

    /** In a running job it is never {@code AUTOMATIC}, but what that came to. */
    public RuntimeExecutionMode getRuntimeMode() {
        return runtimeMode;
    }

    public ExecutionConfig setRuntimeMode(RuntimeExecutionMode mode) {
        runtimeMode = requireNonNull(mode, "mode");
        return this;
    }

    public boolean isBatch() {
        return runtimeMode == RuntimeExecutionMode.BATCH;
    }

    public BatchShuffleMode getBatchShuffleMode() {
        return shuffleMode;
    }

    void setBatchShuffleMode(BatchShuffleMode mode) {
        shuffleMode = mode;
    }

    /** Null unless it is set; see {@link TaskManagerOptions#MANAGED_MEMORY_SIZE}. */
    public @Nullable MemorySize getManagedMemory() {
        return managedMemory;
    }

    void setManagedMemory(MemorySize size) {
        managedMemory = size;
    }

    /** At least one; see {@link CoreOptions#TMP_DIRS}. */
    public List<String> getTempDirectories() {
        List<String> listed = Arrays.stream(tempDirectories.split("[," + File.pathSeparator + "]"))
                .map(String::strip)
                .filter(directory -> !directory.isEmpty())
                .toList();
        return listed.isEmpty() ? List.of(System.getProperty("java.io.tmpdir")) : listed;
    }

    void setTempDirectories(String directories) {
        tempDirectories = directories;
    }

    /** See {@link TaskManagerOptions#SHUFFLE_COMPRESSION_CODEC}. */
    public String getShuffleCompression() {
        return shuffleCompression;
    }

    void setShuffleCompression(String codec) {
        shuffleCompression = codec.strip();
    }

    public GlobalJobParameters getGlobalJobParameters() {
        return parameters;
    }

    /** Settings of your own, which every rich function can read from its runtime context. */
    public void setGlobalJobParameters(GlobalJobParameters parameters) {
        this.parameters = requireNonNull(parameters, "parameters");
    }

    /** Text by name, such as a {@link Configuration}. */
    public static class GlobalJobParameters implements Serializable {
        private static final long serialVersionUID = 1L;

        public GlobalJobParameters() {}

        public Map<String, String> toMap() {
            return Map.of();
        }
    }
}
