package dev.headrace.flink.submit;

import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ConfigOptions;
import dev.headrace.datastream.config.DeclaredOptions;
import java.util.List;

/** The runner's own settings. It loads no class of Flink's, since embedded jobs may meet it too. */
public final class FlinkOptions implements DeclaredOptions {
    /** Folders that every machine of the cluster has at the same path. */
    static final ConfigOption<List<String>> SHARED_PATHS = ConfigOptions.key("headrace.flink.shared-paths")
            .stringType()
            .asList()
            .noDefaultValue();

    @Override
    public List<ConfigOption<?>> options() {
        return List.of(SHARED_PATHS);
    }
}
