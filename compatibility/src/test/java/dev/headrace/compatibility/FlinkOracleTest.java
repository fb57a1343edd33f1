package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the recorded outputs on real Flink, and records that of a job which has none yet. It runs with -Pflink. */
@EnabledIfSystemProperty(named = "oracle", matches = "flink")
class FlinkOracleTest {
    // Flink's heap state shares one record among overlapping windows, and gets this job wrong.
    private static final Set<String> ON_ROCKSDB = Set.of("WindowSlidingMutatingReduce");

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.headrace.compatibility.ParityJobs#names")
    void flinkPrintsWhatIsRecorded(String job, @TempDir Path folder) throws Exception {
        ParityJobs.compile(folder, ParityJobs.source(job), Path.of("src/test/resources/flink/OnLoopback.java"));
        String printed = OwnJvm.run(folder, "OnLoopback", job, ON_ROCKSDB.contains(job) ? "rocksdb" : "hashmap");
        if (Files.notExists(ParityJobs.output(job))) {
            Files.writeString(ParityJobs.output(job), printed);
            Assumptions.abort("Recorded " + ParityJobs.output(job));
        }
        assertThat(printed).isEqualToNormalizingNewlines(Files.readString(ParityJobs.output(job)));
    }
}
