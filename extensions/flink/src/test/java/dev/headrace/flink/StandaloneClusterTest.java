package dev.headrace.flink;

import static dev.headrace.flink.TestCluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.SavepointFormatType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The archetype's jar, as {@code mvn -Pflink package} builds it, on a cluster that has never heard of Headrace. */
@EnabledIfSystemProperty(named = "job.jar", matches = ".+")
class StandaloneClusterTest {
    private static final String JAR = System.getProperty("job.jar");
    private static final String PURCHASES = "4000000";
    // The first run would take over an hour, so it cannot finish before it is stopped.
    private static final String SLOWLY = "1000";

    // The logs are in here.
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private StandaloneCluster cluster;

    @AfterEach
    void stopCluster() throws InterruptedException {
        if (cluster != null) {
            cluster.stop();
        }
    }

    @Test
    @Timeout(400)
    void outputIsExactAfterAKillASavepointAndRescaling() throws Exception {
        cluster = new StandaloneCluster(folder.resolve("flink"));
        Process doomed = cluster.startTaskManager();
        cluster.startTaskManager();
        List<String> expected = embeddedOutput();
        Path output = Files.createDirectory(folder.resolve("output"));

        // Three subtasks need the slots of both.
        String printed = run(output, SLOWLY, "--detached", "--parallelism", "3");
        JobID job = JobID.fromHexString(printed.replaceFirst("(?s).*submitted with JobID (\\w+).*", "$1"));
        awaitMoreOutput(job, output);
        assertThat(cluster.hasFile("CURRENT")).as("a RocksDB database").isTrue();
        doomed.destroyForcibly().waitFor();
        cluster.startTaskManager();
        await(() -> cluster.checkpoints(job, "restored") > 0);
        int completed = cluster.checkpoints(job, "completed");
        await(() -> cluster.checkpoints(job, "completed") > completed);
        awaitMoreOutput(job, output);

        String savepoint = cluster.client()
                .stopWithSavepoint(job, false, folder.toUri().toString(), SavepointFormatType.CANONICAL)
                .get();
        assertThat(Committed.lines(output)).hasSizeLessThan(expected.size());
        run(output, "1000000", "-Dstate.backend.type=hashmap", "--fromSavepoint", savepoint, "--parallelism", "4");

        assertThat(Committed.lines(output)).hasSize(120_000).isEqualTo(expected);
    }

    private List<String> embeddedOutput() throws Exception {
        Path output = folder.resolve("expected");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process job = new ProcessBuilder(java, "-jar", JAR, "--purchases", PURCHASES, "--output", output.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("embedded.log").toFile())
                .start();
        assertThat(job.waitFor()).isZero();
        return Committed.lines(output);
    }

    private String run(Path output, String rate, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "run",
                "-Dexecution.checkpointing.interval=500ms",
                "-Dexecution.checkpointing.dir=" + folder.resolve("checkpoints").toUri(),
                "-Dheadrace.flink.shared-paths=" + folder));
        arguments.addAll(List.of(options));
        arguments.addAll(List.of(JAR, "--purchases", PURCHASES, "--rate", rate, "--output", output.toString()));
        return cluster.flink(arguments);
    }

    private void awaitMoreOutput(JobID job, Path output) throws Exception {
        int before = Committed.lines(output).size();
        await(() -> {
            assertThat(cluster.client().getJobStatus(job).get())
                    .isIn(JobStatus.INITIALIZING, JobStatus.CREATED, JobStatus.RUNNING);
            Thread.sleep(200);
            return Committed.lines(output).size() > before;
        });
    }
}
