package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ConfigOptions;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.ParameterTool;
import dev.headrace.datastream.config.PipelineOptions;
import dev.headrace.memory.MemorySize;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    private static StreamExecutionEnvironment with(String key, String value) {
        return StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(Map.of(key, value)));
    }

    @ParameterizedTest
    @CsvSource({
        "paralelism.default, The nearest known one is parallelism.default.",
        "parallelism, The nearest known one is parallelism.default.",
        "pipeline.objectReuse, The nearest known one is pipeline.object-reuse.",
        "execution.checkpoint.interval, The nearest known one is execution.checkpointing.interval.",
        "headrace.watermark.stall, The nearest known one is headrace.watermark.stall-warning.",
        "rest.port, has no effect on an embedded",
        "s3.secret-key, has no effect on an embedded"
    })
    void aKeyWithNoEffectIsExplainedWithoutItsValue(String key, String explanation) throws InterruptedException {
        try (CapturedLog log = new CapturedLog()) {
            with(key, "hunter2");
            assertThat(log.await(key)).contains(explanation).doesNotContain("hunter2");
        }
    }

    @Test
    void theSettingsInForceCanBeAppliedAgainWithoutAWarning() {
        StreamExecutionEnvironment env =
                with("pipeline.operator-chaining", "false").setParallelism(5).setBufferTimeout(-1);
        env.getConfig().setGlobalJobParameters(ParameterTool.fromMap(Map.of("url", "http://a, b")));
        try (CapturedLog log = new CapturedLog()) {
            ExecutionConfig copy = new ExecutionConfig();
            copy.configure(env.getConfiguration());
            assertThat(copy.toConfiguration()).isEqualTo(env.getConfig().toConfiguration());
            assertThat(copy.isChainingEnabled()).isFalse();
            assertThat(log.messages()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "parallelism.default, four, must be a number",
        "parallelism.default, 0, from 1 to",
        "pipeline.object-reuse, yes, '[true, false]'",
        "pipeline.auto-watermark-interval, '1,5 s', such as 500 ms",
        "pipeline.serialization-config, 'a.Missing: {type: pojo}', no class a.Missing",
        "pipeline.serialization-config, 'java.io.File: {type: avro}', 'pojo, kryo or typeinfo'",
        "pipeline.serialization-config, 'java.io.File: {type: pojo} rest', Each entry",
        "execution.runtime-mode, fast, BATCH",
        "restart-strategy.type, sometimes, fixed-delay",
        "execution.checkpointing.num-retained, 0, at least 1"
    })
    void aValueThatCannotBeHonouredIsRefused(String key, String value, String reason) {
        assertThatThrownBy(() -> with(key, value))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(key, value, reason);
    }

    @Test
    void serializersAreRegisteredFromAListOrFromText() {
        List<String> entries = List.of(
                "java.io.File: {type: kryo, kryo-type: registered, class: java.lang.Void}",
                "java.net.URI: {type: pojo}");
        Configuration listed = new Configuration()
                .set(PipelineOptions.SERIALIZATION_CONFIG, entries)
                .set(PipelineOptions.GENERIC_TYPES, false);
        String key = PipelineOptions.SERIALIZATION_CONFIG.key();
        StreamExecutionEnvironment strict = StreamExecutionEnvironment.getExecutionEnvironment(listed);
        assertThat(strict.getConfig().getSerializerConfig().hasGenericTypesDisabled())
                .isTrue();
        assertThat(List.of(strict, with(key, entries.toString()), with(key, "- " + String.join("\n- ", entries))))
                .extracting(env -> env.getConfig().getSerializerConfig().getKryoSerializers())
                .containsOnly(Map.of(File.class, Void.class));
    }

    @Provide
    Arbitrary<List<String>> awkwardTexts() {
        return Arbitraries.strings()
                .withChars("a ,;:'\"[]{}\n")
                .ofMaxLength(5)
                .list()
                .ofMaxSize(4);
    }

    @Property(tries = 500, seed = "44")
    void valuesSurviveBeingWrittenAsText(
            @ForAll("awkwardTexts") List<String> texts, @ForAll Duration duration, @ForAll @LongRange long bytes) {
        assertSurvives(ConfigOptions.key("k").stringType().asList().noDefaultValue(), texts);
        Map<String, String> map = new HashMap<>();
        texts.forEach(text -> map.put(text, texts.get(0)));
        assertSurvives(ConfigOptions.key("k").mapType().noDefaultValue(), map);
        assertSurvives(ConfigOptions.key("k").durationType().noDefaultValue(), duration);
        assertSurvives(ConfigOptions.key("k").memoryType().noDefaultValue(), new MemorySize(bytes));
    }

    private static <T> void assertSurvives(ConfigOption<T> option, T value) {
        assertThat(new Configuration().set(option, value).get(option)).isEqualTo(value);
    }

    @Test
    void secretsStayOutOfText() {
        Configuration config = Configuration.fromMap(Map.of("db.Password", "hunter2", "db.user", "ann"));
        assertThat(config.toString()).contains("ann").doesNotContain("hunter2");
        assertThatThrownBy(() ->
                        config.get(ConfigOptions.key("db.Password").intType().noDefaultValue()))
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void parametersAreReadHoweverTheyAreTyped() throws IOException {
        ParameterTool arguments =
                ParameterTool.fromArgs(new String[] {"--limit=5", "--dry-run", "-ratio", "-.5", "--name", ""});
        assertThat(List.of(
                        arguments.getInt("limit"),
                        arguments.getBoolean("dry-run"),
                        arguments.getDouble("ratio"),
                        arguments.getRequired("name")))
                .isEqualTo(List.of(5, true, -0.5, ""));
        assertThatThrownBy(() -> arguments.getInt("port")).hasMessageContaining("--port VALUE");
        assertThatThrownBy(() -> ParameterTool.fromArgs(new String[] {"--a", "1", "2"}))
                .hasMessageContaining("Argument 3");

        String text = "# Settings\r\ncity = Z\u00fcrich\r\n";
        for (byte[] file :
                List.of(text.getBytes(StandardCharsets.UTF_8), ("\ufeff" + text).getBytes(StandardCharsets.UTF_8))) {
            assertThat(ParameterTool.fromPropertiesFile(new ByteArrayInputStream(file))
                            .toMap())
                    .isEqualTo(Map.of("city", "Z\u00fcrich"));
        }
        assertThatThrownBy(() -> ParameterTool.fromPropertiesFile(
                        new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_16LE))))
                .hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void aStrayByteInAPropertiesFileGarblesNothing(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("job.properties"), "city = Z\u00fcrich\n");
        Files.write(file, "# caf\u00e9".getBytes(StandardCharsets.ISO_8859_1), StandardOpenOption.APPEND);

        assertThatThrownBy(() -> ParameterTool.fromPropertiesFile(file.toFile()))
                .hasMessageContainingAll(file.toString(), "not valid UTF-8 in line 2");
        Files.writeString(file, "city = Z\u00fcrich", StandardCharsets.ISO_8859_1);
        assertThat(ParameterTool.fromPropertiesFile(file.toString(), StandardCharsets.ISO_8859_1)
                        .get("city"))
                .isEqualTo("Z\u00fcrich");
    }

    @Test
    void aPropertiesFileThatCannotBeReadSaysWhy() {
        assertThatThrownBy(() -> ParameterTool.fromPropertiesFile("no-such.properties"))
                .isInstanceOf(FileNotFoundException.class)
                .hasMessageContaining("no-such.properties");
        byte[] windowsPath = ("input=C:\\" + "users").getBytes(StandardCharsets.UTF_8);
        assertThatThrownBy(() -> ParameterTool.fromPropertiesFile(new ByteArrayInputStream(windowsPath)))
                .hasMessageContaining("double each backslash");
    }

    @Test
    void smallNumbersMustFitTheirType() {
        ParameterTool parameters = ParameterTool.fromArgs(new String[] {"--n", "300"});
        assertThat(parameters.getShort("n")).isEqualTo((short) 300);
        assertThat(parameters.getByte("absent", (byte) 7)).isEqualTo((byte) 7);
        assertThatThrownBy(() -> parameters.getByte("n")).hasMessageContaining("Byte");
    }
}
