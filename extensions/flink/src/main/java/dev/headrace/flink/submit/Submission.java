package dev.headrace.flink.submit;

import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.flink.plan.EmbeddedStart;
import dev.headrace.flink.plan.Shipment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Checks a job, translates it and hands it to Flink. */
final class Submission {
    private Submission() {}

    static JobClient start(StreamGraph graph) {
        Cluster cluster = new Cluster(FlinkSettings.of(graph.config()));
        try {
            return submit(graph, cluster);
        } catch (InvalidProgramException e) {
            cluster.release();
            throw e;
        } catch (Exception e) {
            cluster.release();
            throw FlinkJob.explain("Flink has not started the job", e);
        }
    }

    private static JobClient submit(StreamGraph graph, Cluster cluster) throws Exception {
        ExecutionConfig config = graph.config();
        Shipment plan = Shipment.of(graph, Uids.of(graph), EmbeddedStart.of(graph));
        List<Path> shared = config.getSettings().getOptional(FlinkOptions.SHARED_PATHS).orElse(List.of()).stream()
                .map(folder -> Path.of(folder.strip()).normalize())
                .toList();
        MoveCheck.require(plan, cluster.isLocal() ? null : shared);

        warnOfFreshStart(config);
        cluster.prepareFor(plan);
        FlinkSettings.enforce(config, cluster.settings());
        if (plan.start() != null) {
            cluster.settings().removeConfig(org.apache.flink.configuration.StateRecoveryOptions.SAVEPOINT_PATH);
        }
        List<CollectedChunks> results = Translation.add(plan, cluster.environment());
        Duration patience = Duration.ofMillis(config.getCheckpointConfig().getCheckpointTimeout());
        return new FlinkJob(
                graph.jobName(), cluster.environment().executeAsync(graph.jobName()), cluster, results, patience);
    }

    private static void warnOfFreshStart(ExecutionConfig config) {
        if (config.isCheckpointingEnabled()
                && config.getSettings().get(CheckpointingOptions.CHECKPOINTS_DIRECTORY) != null
                && config.getSettings().get(StateRecoveryOptions.SAVEPOINT_PATH) == null) {
            Log.warn("Unlike an embedded job, one that is submitted to Flink does not look into "
                    + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()
                    + ", and starts afresh. To go on from a checkpoint "
                    + "or savepoint, name it in " + StateRecoveryOptions.SAVEPOINT_PATH.key() + ".");
        }
    }
}
