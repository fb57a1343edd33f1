package dev.headrace.datastream.config;

/** Where keyed state lives. This version keeps it on the heap, and warns of any back end but {@code hashmap}. */
public final class StateBackendOptions {
    public static final ConfigOption<String> STATE_BACKEND = ConfigOptions.key("state.backend.type")
            .stringType()
            .defaultValue("hashmap")
            .withDeprecatedKeys("state.backend");

    private StateBackendOptions() {}
}
