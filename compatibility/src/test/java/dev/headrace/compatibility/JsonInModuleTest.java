package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A module that opens its package as the manual says, and not to Jackson. */
@Tag("slow")
class JsonInModuleTest {
    private static final String DESCRIPTOR = """
        module shop {
            requires dev.headrace.files;
            opens shop to dev.headrace.serializers;
        }
        """;
    private static final String MAIN = """
        package shop;

        import com.fasterxml.jackson.annotation.JsonProperty;
        import dev.headrace.files.*;
        import dev.headrace.files.sink.JsonEncoder;
        import java.util.List;

        class Main {
            enum Size { @JsonProperty("s") SMALL }

            static class Line { int count; Size size; }

            record Order(@JsonProperty("no") long id, List<Line> lines) {}

            public static void main(String[] args) throws Exception {
                var source = FileSource.forRecordStreamFormat(JsonReaderFormat.forPojo(Order.class), new Path(args[0])).build();
                var orders = source.open(source.listSplits(1).get(0));
                orders.advance();
                JsonEncoder.forPojo(Order.class).encode(orders.current(), System.out);
            }
        }
        """;

    @Test
    void readsAndWritesItsClasses(@TempDir Path folder) throws Exception {
        String json = "{\"no\":1,\"lines\":[{\"count\":2,\"size\":\"s\"}]}\n";
        String modules = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("compatibility"))
                .collect(Collectors.joining(File.pathSeparator));
        Path classes = folder.resolve("classes");

        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-p",
                        modules,
                        "-d",
                        classes.toString(),
                        Files.writeString(folder.resolve("module-info.java"), DESCRIPTOR)
                                .toString(),
                        Files.writeString(folder.resolve("Main.java"), MAIN).toString());

        assertThat(status).isZero();
        Path file = Files.writeString(folder.resolve("orders.json"), json);
        assertThat(OwnJvm.run(
                        folder, "-p", classes + File.pathSeparator + modules, "-m", "shop/shop.Main", file.toString()))
                .isEqualTo(json);
    }
}
