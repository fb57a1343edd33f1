package dev.headrace.datastream.config;

/** The most basic settings. */
public final class CoreOptions {
    /** See {@link ExecutionConfig#setParallelism}. Where it is not set, a job uses all cores. */
    public static final ConfigOption<Integer> DEFAULT_PARALLELISM =
            ConfigOptions.key("parallelism.default").intType().defaultValue(1);

    /** Where a batch job keeps temporary files: directories between commas. The default is {@code java.io.tmpdir}. */
    public static final ConfigOption<String> TMP_DIRS =
            ConfigOptions.key("io.tmp.dirs").stringType().noDefaultValue();

    private CoreOptions() {}
}
