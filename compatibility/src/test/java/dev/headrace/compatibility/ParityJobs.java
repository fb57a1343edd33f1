package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The jobs in {@code parity/}: each is written against Flink's API, beside what it prints on Flink. */
final class ParityJobs {
    private static final Path FOLDER = Path.of("src/test/resources/parity");

    private ParityJobs() {}

    /** Those whose names start with the property {@code jobs}, or all. */
    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(".java") && file.startsWith(System.getProperty("jobs", "")))
                    .map(file -> file.replace(".java", ""))
                    .sorted()
                    .toList();
        }
    }

    static Path source(String job) {
        return FOLDER.resolve(job + ".java");
    }

    static Path output(String job) {
        return FOLDER.resolve(job + ".out");
    }

    /** Compiles against the tests' class path. */
    static void compile(Path classes, Path... sources) {
        List<String> arguments = new ArrayList<>(List.of("-encoding", "UTF-8", "-proc:none", "-d", classes.toString()));
        Stream.of(sources).map(Path::toString).forEach(arguments::add);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(Charset.defaultCharset())).isZero();
    }
}
