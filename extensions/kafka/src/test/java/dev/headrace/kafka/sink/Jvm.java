package dev.headrace.kafka.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Runs a program of the tests in a JVM of its own. */
final class Jvm {
    private Jvm() {}

    static void run(Path folder, int expectedStatus, Object... arguments) throws Exception {
        Path log = Files.createTempFile(folder, "jvm", ".log");
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"));
        Process process = new ProcessBuilder(
                        Stream.concat(java, Arrays.stream(arguments).map(String::valueOf))
                                .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = process.waitFor();
            assertThat(status).as(Files.readString(log)).isEqualTo(expectedStatus);
        } finally {
            process.destroyForcibly();
        }
    }
}
