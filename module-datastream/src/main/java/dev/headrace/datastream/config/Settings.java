package dev.headrace.datastream.config;

import java.time.Duration;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;

/** Applies a configuration to an {@link ExecutionConfig}, and notes which of its keys took effect. */
final class Settings {
    private final Configuration given;
    private final Configuration unused;

    private Settings(ReadableConfig configuration) {
        given = Configuration.fromMap(configuration.toMap());
        unused = new Configuration(given);
    }

    /** Returns the keys that took no effect. */
    static Set<String> apply(ReadableConfig configuration, ExecutionConfig config) {
        Settings settings = new Settings(configuration);
        settings.applyTo(config);
        return settings.unused.keySet();
    }

    private void applyTo(ExecutionConfig config) {
        use(CoreOptions.DEFAULT_PARALLELISM, config::setParallelism);
        use(PipelineOptions.NAME, config::setJobName);
        use(PipelineOptions.MAX_PARALLELISM, groups -> {
            if (groups != -1) {
                config.setMaxParallelism(groups);
            }
        });
        use(PipelineOptions.AUTO_WATERMARK_INTERVAL, interval -> config.setAutoWatermarkInterval(interval.toMillis()));
        use(PipelineOptions.WATERMARK_STALL_WARNING, wait -> config.setWatermarkStallWarning(wait.toMillis()));
        use(PipelineOptions.PROGRESS_BAR, config::setProgressBarEnabled);
        use(PipelineOptions.GENERIC_TYPES, config.getSerializerConfig()::setGenericTypes);
        // As one text, since its entries hold commas of their own.
        use(
                ConfigOptions.key(PipelineOptions.SERIALIZATION_CONFIG.key())
                        .stringType()
                        .noDefaultValue(),
                entries -> Registrations.apply(entries, config.getSerializerConfig()));
        use(PipelineOptions.OBJECT_REUSE, config::setObjectReuse);
        use(PipelineOptions.OPERATOR_CHAINING, config::setChaining);
        use(PipelineOptions.GLOBAL_JOB_PARAMETERS, map -> config.setGlobalJobParameters(Configuration.fromMap(map)));
        use(ExecutionOptions.BUFFER_TIMEOUT, timeout -> config.setBufferTimeout(timeout.toMillis()));
        use(ExecutionOptions.BUFFER_TIMEOUT_ENABLED, enabled -> {
            if (!enabled) {
                config.setBufferTimeout(-1);
            }
        });
        use(TaskManagerOptions.TASK_CANCELLATION_TIMEOUT, wait -> config.setTaskCancellationTimeout(wait.toMillis()));
        use(ExecutionOptions.RUNNER, anyName -> {});
        use(ExecutionOptions.RUNTIME_MODE, config::setRuntimeMode);
        use(ExecutionOptions.BATCH_SHUFFLE_MODE, config::setBatchShuffleMode);
        use(TaskManagerOptions.MANAGED_MEMORY_SIZE, config::setManagedMemory);
        use(TaskManagerOptions.SHUFFLE_COMPRESSION_CODEC, config::setShuffleCompression);
        use(CoreOptions.TMP_DIRS, config::setTempDirectories);
        if (!unused.keySet().isEmpty()) {
            RecoverySettings.check(this);
        }
        if (!unused.keySet().isEmpty()) {
            for (DeclaredOptions extension : ServiceLoader.load(DeclaredOptions.class)) {
                extension.options().forEach(option -> use(option, anyValue -> {}));
            }
        }
        config.keep(given);
    }

    <T> void use(ConfigOption<T> option, Consumer<T> effect) {
        Optional<T> value = given.getOptional(option);
        try {
            value.ifPresent(effect);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The setting %s cannot be \"%s\". %s".formatted(option.key(), value.orElseThrow(), e.getMessage()));
        }
        unused.removeConfig(option);
    }

    static Configuration of(ExecutionConfig config) {
        Configuration settings = Configuration.fromMap(config.getSettings().toMap())
                .set(CoreOptions.DEFAULT_PARALLELISM, config.getParallelism())
                .set(ExecutionOptions.RUNTIME_MODE, config.getRuntimeMode())
                .set(PipelineOptions.NAME, config.getJobName())
                .set(PipelineOptions.MAX_PARALLELISM, config.getMaxParallelism())
                .set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ofMillis(config.getAutoWatermarkInterval()))
                .set(PipelineOptions.WATERMARK_STALL_WARNING, Duration.ofMillis(config.getWatermarkStallWarning()))
                .set(
                        PipelineOptions.GENERIC_TYPES,
                        !config.getSerializerConfig().hasGenericTypesDisabled())
                .set(PipelineOptions.PROGRESS_BAR, config.isProgressBarEnabled())
                .set(PipelineOptions.OBJECT_REUSE, config.isObjectReuseEnabled())
                .set(PipelineOptions.OPERATOR_CHAINING, config.isChainingEnabled())
                .set(
                        PipelineOptions.GLOBAL_JOB_PARAMETERS,
                        config.getGlobalJobParameters().toMap())
                .set(ExecutionOptions.BUFFER_TIMEOUT_ENABLED, config.getBufferTimeout() >= 0)
                .set(
                        TaskManagerOptions.TASK_CANCELLATION_TIMEOUT,
                        Duration.ofMillis(config.getTaskCancellationTimeout()));
        return config.getBufferTimeout() < 0
                ? settings
                : settings.set(ExecutionOptions.BUFFER_TIMEOUT, Duration.ofMillis(config.getBufferTimeout()));
    }
}
