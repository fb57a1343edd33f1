package dev.headrace.benchmarks.portable;

import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Headrace runs on its defaults, and Flink at its best. */
public final class Environments {
    private Environments() {}

    public static StreamExecutionEnvironment create(Configuration given) {
        Configuration config = new Configuration();
        if (Boolean.getBoolean("on.flink")) {
            config.setString("pipeline.object-reuse", "true");
            // Local Flink would listen on every interface.
            for (String key :
                    List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host")) {
                config.setString(key, "127.0.0.1");
            }
        }
        config.addAll(given);
        return StreamExecutionEnvironment.getExecutionEnvironment(config);
    }
}
