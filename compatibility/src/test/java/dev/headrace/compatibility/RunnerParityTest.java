package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.spi.runner.JobRunner;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Through the runner, on a local Flink, each job prints what it prints on plain Flink. It runs with -Pflink. */
@EnabledIfSystemProperty(named = "oracle", matches = "flink")
class RunnerParityTest {
    @TempDir
    static Path folder;

    /** All in one JVM, whose class path has them, since that is where a local Flink looks for a job's classes. */
    @BeforeAll
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    static void runAll() throws Exception {
        PortImports porter = new PortImports();
        List<Path> sources = new ArrayList<>();
        for (String job : ParityJobs.names()) {
            String ported = porter.port(Files.readString(ParityJobs.source(job)), new TreeSet<>());
            sources.add(Files.writeString(folder.resolve(job + ".java"), ported));
        }
        ParityJobs.compile(folder, sources.toArray(Path[]::new));
        List<String> command = new ArrayList<>(
                List.of("-XX:TieredStopAtLevel=1", "-Dheadrace.runner=flink", Jobs.class.getName(), folder.toString()));
        command.addAll(ParityJobs.names());
        OwnJvm.run(folder, command.toArray(String[]::new));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.headrace.compatibility.ParityJobs#names")
    void printsWhatFlinkPrints(String job) throws Exception {
        assertThat(Files.readString(folder.resolve(job + ".out")))
                .isEqualToNormalizingNewlines(Files.readString(ParityJobs.output(job)));
    }

    /** Usage: Jobs FOLDER JOB... What a job prints, or throws, goes to a file of its name. */
    static final class Jobs {
        public static void main(String[] args) throws Exception {
            assertThat(JobRunner.of(
                            StreamExecutionEnvironment.getExecutionEnvironment().getConfig()))
                    .isNotNull();
            for (String job : List.of(args).subList(1, args.length)) {
                try (PrintStream out = new PrintStream(
                        Files.newOutputStream(Path.of(args[0], job + ".out")), true, StandardCharsets.UTF_8)) {
                    System.setOut(out);
                    try {
                        Class.forName(job).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
                    } catch (InvocationTargetException e) {
                        e.getCause().printStackTrace(out);
                    }
                }
            }
            System.exit(0);
        }
    }
}
