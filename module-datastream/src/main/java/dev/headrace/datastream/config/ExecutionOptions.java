package dev.headrace.datastream.config;

import java.time.Duration;

/** How records move through a job. */
public final class ExecutionOptions {
    public static final ConfigOption<RuntimeExecutionMode> RUNTIME_MODE = ConfigOptions.key("execution.runtime-mode")
            .enumType(RuntimeExecutionMode.class)
            .defaultValue(RuntimeExecutionMode.STREAMING);

    public static final ConfigOption<BatchShuffleMode> BATCH_SHUFFLE_MODE = ConfigOptions.key(
                    "execution.batch-shuffle-mode")
            .enumType(BatchShuffleMode.class)
            .defaultValue(BatchShuffleMode.ALL_EXCHANGES_HYBRID_SELECTIVE);

    /** See {@link ExecutionConfig#setBufferTimeout}. */
    public static final ConfigOption<Duration> BUFFER_TIMEOUT = ConfigOptions.key("execution.buffer-timeout.interval")
            .durationType()
            .defaultValue(Duration.ofMillis(10))
            .withDeprecatedKeys("execution.buffer-timeout");

    public static final ConfigOption<Boolean> BUFFER_TIMEOUT_ENABLED =
            ConfigOptions.key("execution.buffer-timeout.enabled").booleanType().defaultValue(true);

    /**
     * Where jobs run: {@code embedded}, or {@code flink} with the extension of that name. The default is the system
     * property of the same name, or else {@code flink} under {@code flink run}.
     */
    public static final ConfigOption<String> RUNNER =
            ConfigOptions.key("headrace.runner").stringType().noDefaultValue();

    private ExecutionOptions() {}
}
