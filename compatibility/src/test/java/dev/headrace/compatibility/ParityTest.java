package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With only its imports changed, each job prints on Headrace what it prints on Flink. */
class ParityTest {
    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.headrace.compatibility.ParityJobs#names")
    void printsWhatFlinkPrints(String job, @TempDir Path folder) throws Exception {
        Set<String> missing = new TreeSet<>();
        String ported = new PortImports().port(Files.readString(ParityJobs.source(job)), missing);
        assertThat(missing).as("Flink classes with no counterpart").isEmpty();
        ParityJobs.compile(folder, Files.writeString(folder.resolve(job + ".java"), ported));

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, context)) {
            System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass(job).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } finally {
            System.setOut(console);
            Thread.currentThread().setContextClassLoader(context);
        }
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .isEqualToNormalizingNewlines(Files.readString(ParityJobs.output(job)));
    }
}
