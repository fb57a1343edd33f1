package dev.headrace.datastream.config;

import java.time.Duration;

/** The settings of the threads that run a job. */
public final class TaskManagerOptions {
    /** Without effect on an embedded job, which has a thread for each subtask. */
    public static final ConfigOption<Integer> NUM_TASK_SLOTS =
            ConfigOptions.key("taskmanager.numberOfTaskSlots").intType().defaultValue(1);

    /** See {@link ExecutionConfig#setTaskCancellationTimeout}. */
    public static final ConfigOption<Duration> TASK_CANCELLATION_TIMEOUT =
            ConfigOptions.key("task.cancellation.timeout").durationType().defaultValue(Duration.ofSeconds(30));

    private TaskManagerOptions() {}
}
