package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortImportsTest {
    @Test
    void changesClassNamesAndNoOtherByte(@TempDir Path folder) throws IOException {
        String source = """
                // Z\u00fcrich\r
                import %s.Tuple2;\r
                import static %s.Types.LONG;\r
                import %s.SinkWriter.Context;\r
                import org.apache.flink.table.api.Table;\r
                import org.apache.flink.util.*;\r
                """;
        String flink = "org.apache.flink.api.";
        Path file = Files.writeString(
                folder.resolve("Job.java"),
                source.formatted(flink + "java.tuple", flink + "common.typeinfo", flink + "connector.sink2"),
                StandardCharsets.ISO_8859_1);
        ByteArrayOutputStream report = new ByteArrayOutputStream();

        assertThat(new PortImports().portInPlace(file, new PrintStream(report, true, StandardCharsets.UTF_8)))
                .isFalse();

        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                .isEqualTo(source.formatted(
                        "dev.headrace.types.tuple", "dev.headrace.types", "dev.headrace.datastream.connector"));
        assertThat(report.toString(StandardCharsets.UTF_8))
                .contains("api.Table has no counterpart", "util.* is a wildcard");
    }
}
