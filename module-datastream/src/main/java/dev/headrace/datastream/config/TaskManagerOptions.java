package dev.headrace.datastream.config;

import dev.headrace.memory.MemorySize;
import java.time.Duration;

/** The settings of the threads that run a job. */
public final class TaskManagerOptions {
    /** Without effect on an embedded job, which has a thread for each subtask. */
    public static final ConfigOption<Integer> NUM_TASK_SLOTS =
            ConfigOptions.key("taskmanager.numberOfTaskSlots").intType().defaultValue(1);

    /** See {@link ExecutionConfig#setTaskCancellationTimeout}. */
    public static final ConfigOption<Duration> TASK_CANCELLATION_TIMEOUT =
            ConfigOptions.key("task.cancellation.timeout").durationType().defaultValue(Duration.ofSeconds(30));

    /** The most that a batch job sorts and shuffles in. Where it is not set, the job fits itself to the heap. */
    public static final ConfigOption<MemorySize> MANAGED_MEMORY_SIZE =
            ConfigOptions.key("taskmanager.memory.managed.size").memoryType().noDefaultValue();

    /** What compresses a batch job's exchanges on disk: {@code NONE} or {@code LZ4}. */
    public static final ConfigOption<String> SHUFFLE_COMPRESSION_CODEC = ConfigOptions.key(
                    "taskmanager.network.compression.codec")
            .stringType()
            .defaultValue("NONE");

    private TaskManagerOptions() {}
}
