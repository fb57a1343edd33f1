package dev.headrace.compatibility.runner;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import java.util.Map;

/** Jobs on a Flink in this JVM, which the runner binds to 127.0.0.1. */
final class OnFlink {
    private OnFlink() {}

    /** Takes keys and values in turn. */
    static StreamExecutionEnvironment onFlink(int parallelism, String... settings) {
        Configuration config =
                Configuration.fromMap(Map.of("headrace.runner", "flink", "restart-strategy.type", "none"));
        for (int i = 0; i < settings.length; i += 2) {
            config.setString(settings[i], settings[i + 1]);
        }
        return StreamExecutionEnvironment.getExecutionEnvironment(config).setParallelism(parallelism);
    }
}
