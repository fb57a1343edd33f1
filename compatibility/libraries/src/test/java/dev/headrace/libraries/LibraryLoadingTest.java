package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The libraries are found wherever a program has them. */
@Tag("slow")
class LibraryLoadingTest {
    private static final String HEADRACE =
            "module-(memory|types|serializers).target.(classes|headrace-.*)|byte-buddy-\\d.*|jspecify-.*";
    private static final String LIBRARIES = "protobuf-java-.*|avro-\\d.*|jackson-.*|slf4j-.*";

    private static final String USER = """
        package app;
        import com.google.protobuf.*;
        import dev.headrace.serializers.BinaryCodec;
        import org.apache.avro.generic.*;
        public class User {
            public static void main(String[] none) throws Exception {
                var schema = org.apache.avro.SchemaBuilder.record("R").fields().requiredInt("a").endRecord();
                BinaryCodec<Object> codec = BinaryCodec.of(Object.class);
                for (Object value : new Object[] {
                        Int32Value.of(7), DynamicMessage.newBuilder(Int32Value.of(7)).build(),
                        ByteString.copyFromUtf8("b"), new GenericRecordBuilder(schema).set("a", 1).build()}) {
                    System.out.print(codec.fromBytes(codec.toBytes(value)).equals(value) + " ");
                }
            }
        }""";

    /** Runs the class of its first argument in a loader of the others. */
    private static final String HOST = """
        package host;
        public class Host {
            public static void main(String[] arguments) throws Exception {
                var urls = new java.net.URL[arguments.length - 1];
                for (int i = 1; i < arguments.length; i++) urls[i - 1] = new java.io.File(arguments[i]).toURI().toURL();
                new java.net.URLClassLoader(urls).loadClass(arguments[0]).getMethod("main", String[].class)
                        .invoke(null, (Object) new String[0]);
            }
        }""";

    private static final String ALL_TRUE = "true true true true ";

    @TempDir
    Path folder;

    private static List<String> jars(String pattern) {
        return Stream.of(NewJvm.CLASS_PATH.split(File.pathSeparator, -1))
                .filter(entry -> entry.matches(".*[/\\\\](" + pattern + ")"))
                .toList();
    }

    private static String path(String pattern, Path... more) {
        return Stream.concat(jars(pattern).stream(), Stream.of(more).map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private Path compile(String name, String source, String... options) throws IOException {
        Path sources = Files.createDirectories(folder.resolve(name + "-sources"));
        Files.writeString(sources.resolve(name + ".java"), source);
        return Compiled.from(sources, folder.resolve(name), options);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inAChildLoaderOnly(boolean headraceIsNamed) throws Exception {
        Path user = compile("User", USER, "-cp", NewJvm.CLASS_PATH);
        Path host = compile("Host", HOST);
        List<String> command = new ArrayList<>(
                headraceIsNamed
                        ? List.of(
                                "-p",
                                path(HEADRACE),
                                "--add-modules",
                                "dev.headrace.serializers,ALL-DEFAULT",
                                "-cp",
                                host.toString())
                        : List.of("-cp", path(HEADRACE, host)));
        Collections.addAll(command, "host.Host", "app.User", user.toString());
        command.addAll(jars(LIBRARIES));
        assertThat(NewJvm.run(command)).isEqualTo(ALL_TRUE);
    }

    @Test
    void onTheModulePath() throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("User-sources")).resolve("module-info.java"), """
                module app {
                    requires dev.headrace.serializers; requires com.google.protobuf; requires org.apache.avro;
                    requires com.fasterxml.jackson.databind; requires org.slf4j;
                }""");
        Path user = compile("User", USER, "-p", path(HEADRACE + "|" + LIBRARIES));
        assertThat(NewJvm.run(List.of("-p", path(HEADRACE + "|" + LIBRARIES, user), "-m", "app/app.User")))
                .isEqualTo(ALL_TRUE);
    }

    @Test
    void onTheClassPathBesideHeadracesModules() throws Exception {
        Path user = compile("User", USER, "-cp", NewJvm.CLASS_PATH);
        assertThat(NewJvm.run(List.of(
                        "-p",
                        path(HEADRACE),
                        "--add-modules",
                        "dev.headrace.serializers",
                        "-cp",
                        path(LIBRARIES, user),
                        "app.User")))
                .isEqualTo(ALL_TRUE);
    }

    @Test
    void theLiteRuntimeIsEnough() throws Exception {
        String source = """
            import dev.headrace.libraries.lite.*;
            public class Lite {
                public static void main(String[] none) throws Exception {
                    var codec = dev.headrace.serializers.BinaryCodec.of(Object.class);
                    var value = Session.newBuilder().putTaps("a", Tap.newBuilder().setTime(1).build()).build();
                    System.out.print(codec.fromBytes(codec.toBytes(value)).equals(value));
                }
            }""";
        Path lite = compile("Lite", source, "-cp", NewJvm.CLASS_PATH);
        assertThat(NewJvm.run(List.of(
                        "-cp",
                        path(HEADRACE + "|test-classes", lite, Path.of("target", "protobuf-javalite.jar")),
                        "Lite")))
                .isEqualTo("true");
    }
}
