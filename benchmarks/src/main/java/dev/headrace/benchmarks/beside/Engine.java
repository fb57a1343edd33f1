package dev.headrace.benchmarks.beside;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.compatibility.PortImports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Runs a main class in a fresh JVM, whose class path lacks the other engines. */
public enum Engine {
    HEADRACE("flink-.*|frocksdbjni-.*|hazelcast-.*"),
    FLINK("rocksdbjni-.*|hazelcast-.*", "-Don.flink=true", "--add-opens=java.base/java.util=ALL-UNNAMED"),
    /** Headrace's operators on a local Flink. */
    RUNNER("rocksdbjni-.*|hazelcast-.*", "-Dheadrace.runner=flink"),
    JET("flink-.*");

    private static final List<String> PASSED_ON =
            List.of("scale", "parallelism", "keys", "seed", "operators", "seconds");
    private static final Path PORTABLE =
            Path.of(System.getProperty("sources", "benchmarks/src/main/java"), "dev/headrace/benchmarks/portable");

    private static @Nullable Path ported;

    private final String foreignJars;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> ownOptions;

    Engine(String foreignJars, String... ownOptions) {
        this.foreignJars = foreignJars;
        this.ownOptions = List.of(ownOptions);
    }

    /** The words of the last line that it printed. The heap is 4 GB unless {@code options} say otherwise. */
    public List<String> run(Class<?> main, List<String> options, String... arguments)
            throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(options);
        if (options.stream().noneMatch(option -> option.startsWith("-Xmx"))) {
            all.addAll(List.of("-Xms4g", "-Xmx4g"));
        }
        List<String> command = new ArrayList<>(command(main, all, ".*"));
        command.addAll(List.of(arguments));
        return lastLineOf(command);
    }

    /** Of this engine's jars, the class path has those whose names match {@code jars}. */
    List<String> command(Class<?> main, List<String> options, String jars) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        PASSED_ON.stream()
                .filter(key -> System.getProperty(key) != null)
                .forEach(key -> command.add("-D" + key + "=" + System.getProperty(key)));
        command.addAll(ownOptions);
        command.addAll(options);
        String portable = this == HEADRACE || this == RUNNER ? ported() + File.pathSeparator : "";
        command.addAll(List.of("-cp", portable + classPath(jars), main.getName()));
        return command;
    }

    /** Runs the command, and returns the words of the last line that it printed. */
    static List<String> lastLineOf(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                throw new IOException(String.join(" ", command) + "\nfailed:\n" + printed);
            }
            return List.of(printed.substring(printed.lastIndexOf('\n') + 1).split("\\s+", -1));
        } finally {
            process.destroyForcibly();
        }
    }

    private String classPath(String jars) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> {
                    String name = new File(entry).getName();
                    return !name.endsWith(".jar") || (name.matches(jars) && !name.matches(foreignJars));
                })
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** The portable jobs with Headrace's imports, compiled once. They come first on the class path. */
    private static synchronized Path ported() throws IOException {
        if (ported == null) {
            Path folder = WorkFolders.untilExit();
            List<String> arguments = new ArrayList<>(List.of(
                    "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", "" + folder, "-cp", HEADRACE.classPath(".*")));
            PortImports porter = new PortImports();
            try (Stream<Path> tree = Files.walk(PORTABLE)) {
                for (Path source : tree.filter(Files::isRegularFile).toList()) {
                    Path copy = folder.resolve("sources").resolve(PORTABLE.relativize(source));
                    Files.createDirectories(copy.resolveSibling(""));
                    Files.writeString(copy, porter.port(Files.readString(source), new HashSet<>()));
                    arguments.add(copy.toString());
                }
            }
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
                throw new IOException("The portable jobs do not compile for Headrace.");
            }
            ported = folder;
        }
        return ported;
    }
}
