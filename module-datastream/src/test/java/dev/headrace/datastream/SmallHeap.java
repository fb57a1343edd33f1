package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs a program of these tests in a JVM of its own. */
final class SmallHeap {
    private SmallHeap() {}

    /** What it printed. The folder takes the output. */
    static String run(Class<?> main, int megabytes, Path folder) throws Exception {
        String classPath = String.join(
                File.pathSeparator,
                "target/test-classes",
                System.getProperty("jdk.module.path", ""),
                System.getProperty("java.class.path"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path out = folder.resolve("out");
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(java, "-Xmx" + megabytes + "m", "-cp", classPath, main.getName())
                .redirectOutput(out.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(out);
    }
}
