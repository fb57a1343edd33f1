package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import javax.tools.ToolProvider;

/** Compiles one version of a user's class {@code App}, whose {@code get()} gives a value. */
final class Sources {
    private Sources() {}

    static Path compile(Path parent, String members, String value) throws IOException {
        Path folder = Files.createTempDirectory(parent, "app");
        Path file = Files.writeString(
                folder.resolve("App.java"),
                "import dev.headrace.types.*; import java.util.*;"
                        + " public class App implements java.util.function.Supplier<Object> { " + members
                        + " public Object get() { return " + value + "; } }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                file.toString()))
                .isZero();
        return folder;
    }

    static Object value(Path folder) throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Sources.class.getClassLoader());
        return ((Supplier<?>) loader.loadClass("App").getConstructor().newInstance()).get();
    }

    @SuppressWarnings("unchecked")
    static BinaryCodec<Object> codecOf(Object value) {
        return BinaryCodec.of((Class<Object>) value.getClass());
    }
}
