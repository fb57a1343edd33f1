package dev.headrace.datastream.config;

/** Where keyed state lives. {@code hashmap} is the heap; an extension may offer more, such as {@code rocksdb}. */
public final class StateBackendOptions {
    public static final ConfigOption<String> STATE_BACKEND = ConfigOptions.key("state.backend.type")
            .stringType()
            .defaultValue("hashmap")
            .withDeprecatedKeys("state.backend");

    private StateBackendOptions() {}
}
