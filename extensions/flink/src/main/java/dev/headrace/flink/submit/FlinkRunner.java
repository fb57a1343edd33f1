package dev.headrace.flink.submit;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.runner.JobRunner;
import java.util.Map;

/** The service. It touches no class of Flink's until it knows that they are there, since they are not in a job's jar. */
public final class FlinkRunner implements JobRunner {
    private static final String ENVIRONMENT = "org/apache/flink/streaming/api/environment/StreamExecutionEnvironment";
    private static final String CLIENT = "org/apache/flink/client/program/StreamContextEnvironment";

    @Override
    public String name() {
        return "flink";
    }

    @Override
    public boolean hasLaunchedProgram() {
        return hasFlink() && FlinkSettings.isUnderFlink();
    }

    @Override
    public Map<String, String> launchSettings() {
        requireFlink();
        return FlinkSettings.fromLaunch();
    }

    @Override
    public JobClient start(StreamGraph graph) {
        requireFlink();
        return Submission.start(graph);
    }

    @Override
    public boolean isDetached() {
        return FlinkSettings.isDetached();
    }

    private static boolean hasFlink() {
        ClassLoader loader = FlinkRunner.class.getClassLoader();
        return loader.getResource(ENVIRONMENT + ".class") != null && loader.getResource(CLIENT + ".class") != null;
    }

    private static void requireFlink() {
        if (!hasFlink()) {
            throw new InvalidProgramException("The runner is flink, but Flink is not on the class path. Start the job "
                    + "with flink run, or add org.apache.flink:flink-streaming-java and flink-clients.");
        }
    }
}
