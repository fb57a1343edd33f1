package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.types.TypeInformation;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassLoadingTest {
    private static final String MAIN = """
            import dev.headrace.serializers.BinaryCodec;
            public class Main {
                record Secret(Object value, java.util.Map<String, java.time.Instant> times) {}
                record Inner(long id) {}
                public static void main(String[] args) throws Exception {
                    BinaryCodec<Object> codec = BinaryCodec.of(Object.class);
                    System.out.print(codec.fromBytes(codec.toBytes(new Secret(new Inner(7), java.util.Map.of()))));
                }
            }
            """;
    private static final String PRINTED = "Secret[value=Inner[id=7], times={}]";

    @TempDir
    Path folder;

    private WeakReference<ClassLoader> useAndDiscard(Path classes) throws Exception {
        Object value = Sources.value(classes);
        for (BinaryCodec<Object> codec : List.of(Sources.codecOf(value), BinaryCodec.of(Object.class))) {
            assertThat(codec.fromBytes(codec.toBytes(value))).isExactlyInstanceOf(value.getClass());
        }
        TypeInformation.of(Object.class).createKeyEquivalence().hash(value);
        return new WeakReference<>(value.getClass().getClassLoader());
    }

    private void discardLoaders(int count) throws Exception {
        Path classes = Sources.compile(
                folder,
                "enum E {A} record V(E e) {} record R(List<V> list, Object any, R next) {}",
                "new R(List.of(new V(E.A)), List.of(\"text\", new V(E.A)), new R(null, null, null))");
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            loaders.add(useAndDiscard(classes));
        }
        for (int i = 0; i < 3; i++) {
            System.gc();
        }
        assertThat(loaders).allMatch(loader -> loader.get() == null);
    }

    @Test
    void discardedLoadersAreCollected() throws Exception {
        discardLoaders(5);
    }

    @Test
    @Tag("slow")
    void aThousandDiscardedLoadersAreCollected() throws Exception {
        discardLoaders(1000);
    }

    @Test
    void aClassOfAThousandFieldsGetsMethodsThatTheJitCompiles() throws Exception {
        String fields = IntStream.range(0, 1000)
                .mapToObj(i -> List.of("long f# = #L;", "String f# = \"#\";", "Integer f# = #;")
                        .get(i % 3)
                        .replace("#", String.valueOf(i)))
                .collect(Collectors.joining());
        String components =
                IntStream.range(0, 250).mapToObj(i -> "Integer c" + i).collect(Collectors.joining(","));
        String arguments = IntStream.range(0, 250)
                .mapToObj(i -> i % 5 == 0 ? "null" : "" + i)
                .collect(Collectors.joining(","));
        Object wide = Sources.value(Sources.compile(
                folder,
                "record R(" + components + ") {} static class W { R r; " + fields
                        + " W set() { f0 = -1; f997 = null; r = new R(" + arguments + "); return this; } }",
                "new W().set()"));
        Path dump = folder.resolve("dump");
        System.setProperty("headrace.serializers.dump", dump.toString());
        try {
            BinaryCodec<Object> codec = Sources.codecOf(wide);
            assertThat(codec.fromBytes(codec.toBytes(wide)))
                    .usingRecursiveComparison()
                    .isEqualTo(wide);
        } finally {
            System.clearProperty("headrace.serializers.dump");
        }
        java.io.StringWriter listing = new java.io.StringWriter();
        for (File file : dump.toFile().listFiles()) {
            ToolProvider.findFirst("javap")
                    .orElseThrow()
                    .run(
                            new PrintWriter(listing),
                            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                            "-c",
                            file.toString());
        }
        assertThat(listing.toString().split("\n\\s*\n")).hasSizeGreaterThan(50).allSatisfy(method -> {
            if (!method.contains("static {}")) {
                assertThat(method).doesNotContainPattern("(?m)^ +([89]\\d{3}|\\d{5}): ");
            }
        });
    }

    @Test
    @Tag("slow")
    void theSourceLauncherWorksWithoutLoadingKryo() throws Exception {
        Path source = Files.writeString(folder.resolve("Main.java"), MAIN);
        Path loaded = folder.resolve("loaded");

        assertThat(java(
                        Path.of(System.getProperty("java.home")),
                        "-Xlog:class+load:file=" + loaded,
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString()))
                .isEqualTo(PRINTED);
        assertThat(Files.readString(loaded)).contains("BinaryCodec").doesNotContain("esotericsoftware");
    }

    @Test
    @Tag("slow")
    void aNamedModuleIsToldWhatToOpenAndThenLinksIntoAnImage() throws Exception {
        String modules = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .filter(
                                entry -> entry.matches(
                                        ".*(module-(memory|types|serializers).target.(classes|headrace-.*)|byte-buddy-\\d.*|jspecify-.*)"))
                        .collect(Collectors.joining(File.pathSeparator))
                + File.pathSeparator
                + folder.resolve("classes");
        Path main = Files.writeString(folder.resolve("Main.java"), "package app;" + MAIN);
        Path descriptor = folder.resolve("module-info.java");
        String[] compile = {
            "-p",
            modules,
            "-d",
            Files.createDirectory(folder.resolve("classes")).toString(),
            main.toString(),
            descriptor.toString()
        };

        Files.writeString(descriptor, "module app { requires dev.headrace.serializers; }");
        run("javac", compile);
        assertThat(java(Path.of(System.getProperty("java.home")), "-p", modules, "-m", "app/app.Main"))
                .contains("opens app to dev.headrace.serializers;");

        Files.writeString(
                descriptor, "module app { requires dev.headrace.serializers; opens app to dev.headrace.serializers; }");
        run("javac", compile);
        run(
                "jlink",
                "-p",
                modules,
                "--add-modules",
                "app",
                "--output",
                folder.resolve("image").toString());
        assertThat(java(folder.resolve("image"), "-m", "app/app.Main")).isEqualTo(PRINTED);
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    /** All that a JVM prints, warnings included. */
    private static String java(Path home, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(home.resolve("bin/java").toString()));
        if (Runtime.version().feature() >= 23) {
            command.add("--sun-misc-unsafe-memory-access=deny");
        }
        Collections.addAll(command, arguments);
        return new String(
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                StandardCharsets.UTF_8);
    }
}
