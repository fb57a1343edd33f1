package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a JVM, which must succeed. */
final class NewJvm {
    static final String CLASS_PATH = System.getProperty("java.class.path");

    private NewJvm() {}

    static String run(Class<?> main, String... arguments) throws IOException, InterruptedException {
        return run(Stream.concat(Stream.of("-cp", CLASS_PATH, main.getName()), Stream.of(arguments))
                .toList());
    }

    /** Gives all that it prints. */
    static String run(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }
}
