package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program in a JVM of its own. */
final class OwnJvm {
    private OwnJvm() {}

    /** What it printed. The folder is on the class path, ahead of the tests' own, and takes the output files. */
    static String run(Path folder, String... arguments) throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Process process =
                command(folder, arguments).redirectOutput(out.toFile()).start();
        try {
            assertThat(process.waitFor()).as(errorsIn(folder)).isZero();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(out);
    }

    static String errorsIn(Path folder) throws IOException {
        return Files.readString(folder.resolve("err"));
    }

    static ProcessBuilder command(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-cp",
                folder + File.pathSeparator + System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(folder.resolve("err").toFile());
    }
}
