package dev.headrace.datastream.config;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The settings of a job. {@link ExecutionConfig} says what each does. */
public final class PipelineOptions {
    /** The name of a job that is executed without one. */
    public static final ConfigOption<String> NAME =
            ConfigOptions.key("pipeline.name").stringType().noDefaultValue();

    public static final ConfigOption<Integer> MAX_PARALLELISM =
            ConfigOptions.key("pipeline.max-parallelism").intType().defaultValue(-1);
    public static final ConfigOption<Duration> AUTO_WATERMARK_INTERVAL =
            ConfigOptions.key("pipeline.auto-watermark-interval").durationType().defaultValue(Duration.ofMillis(200));
    public static final ConfigOption<Boolean> OBJECT_REUSE =
            ConfigOptions.key("pipeline.object-reuse").booleanType().defaultValue(false);
    public static final ConfigOption<Boolean> OPERATOR_CHAINING = ConfigOptions.key(
                    "pipeline.operator-chaining.enabled")
            .booleanType()
            .defaultValue(true)
            .withDeprecatedKeys("pipeline.operator-chaining");
    public static final ConfigOption<Map<String, String>> GLOBAL_JOB_PARAMETERS =
            ConfigOptions.key("pipeline.global-job-parameters").mapType().noDefaultValue();

    /** Whether types with no serializer of their own may fall back to Kryo. */
    public static final ConfigOption<Boolean> GENERIC_TYPES =
            ConfigOptions.key("pipeline.generic-types").booleanType().defaultValue(true);

    /** Entries such as <code>com.example.Money: {type: kryo, class: com.example.MoneySerializer}</code>. */
    public static final ConfigOption<List<String>> SERIALIZATION_CONFIG = ConfigOptions.key(
                    "pipeline.serialization-config")
            .stringType()
            .asList()
            .noDefaultValue();

    /** How long event time may stand still in a split or subtask before that is logged; 0 for never. Not one of Flink's. */
    public static final ConfigOption<Duration> WATERMARK_STALL_WARNING =
            ConfigOptions.key("headrace.watermark.stall-warning").durationType().defaultValue(Duration.ofSeconds(10));

    /** Not one of Flink's. */
    public static final ConfigOption<Boolean> PROGRESS_BAR =
            ConfigOptions.key("headrace.progress-bar").booleanType().defaultValue(false);

    private PipelineOptions() {}
}
