package dev.headrace.datastream.spi.runner;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.ExecutionOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.spi.graph.StreamGraph;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service that runs jobs elsewhere than in this JVM's own threads. It lives on the class path. */
public interface JobRunner {
    String EMBEDDED = "embedded";

    /** The value of {@link ExecutionOptions#RUNNER} that chooses it. */
    String name();

    /** Whether its own launcher has called the program's main method, which chooses it too. */
    boolean hasLaunchedProgram();

    /** What the command line and the launcher have set, for a job that has not been written yet. */
    Map<String, String> launchSettings();

    /** Whether the launcher wants the program to go on, or end, while the job runs. */
    boolean isDetached();

    JobClient start(StreamGraph graph);

    /** The name of the runner that this process was started for, or null if none was chosen. */
    static @Nullable String ofProcess() {
        String chosen = System.getProperty("headrace.runner");
        if (chosen != null) {
            return chosen;
        }
        for (JobRunner runner : InstalledRunners.ALL) {
            if (runner.hasLaunchedProgram()) {
                return runner.name();
            }
        }
        return null;
    }

    /** Null for an embedded job. */
    static @Nullable JobRunner of(ExecutionConfig config) {
        return config.hasSettings() ? named(config.getSettings().get(ExecutionOptions.RUNNER)) : null;
    }

    /** Null for the embedded one, which is also the default. */
    static @Nullable JobRunner named(@Nullable String name) {
        if (name == null || name.strip().equalsIgnoreCase(EMBEDDED)) {
            return null;
        }
        for (JobRunner runner : InstalledRunners.ALL) {
            if (runner.name().equalsIgnoreCase(name.strip())) {
                return runner;
            }
        }
        throw new InvalidProgramException(
                ("The setting %s is \"%s\", but there is no such runner. It must be embedded or flink. For flink, add the "
                                + "dependency dev.headrace:headrace-flink, and use the class path, not the module path.")
                        .formatted(ExecutionOptions.RUNNER.key(), name));
    }
}
