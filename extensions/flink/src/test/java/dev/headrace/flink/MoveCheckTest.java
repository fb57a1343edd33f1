package dev.headrace.flink;

import static dev.headrace.flink.TestCluster.embedded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.files.FileSource;
import dev.headrace.files.TextLineInputFormat;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.junit.jupiter.api.Test;

/** Each of these jobs is refused before anything is sent, so no cluster is needed. */
class MoveCheckTest {
    private static StreamExecutionEnvironment remote() {
        return embedded(
                1,
                "headrace.runner",
                "flink",
                "rest.address",
                "127.0.0.1",
                "headrace.flink.shared-paths",
                "/mnt/shared");
    }

    private static void copy(StreamExecutionEnvironment env, String from, String to) {
        env.fromSource(
                        FileSource.forRecordStreamFormat(new TextLineInputFormat(), Path.of(from))
                                .build(),
                        WatermarkStrategy.noWatermarks(),
                        "Lines")
                .sinkTo(FileSink.forRowFormat(Path.of(to), new SimpleStringEncoder<String>())
                        .build())
                .name("Copy");
    }

    @Test
    void namesEveryObstacleAndItsCure() {
        StreamExecutionEnvironment env = remote();
        SharedHandle<AtomicLong> total = SharedHandle.of(new AtomicLong());
        env.fromSource(new PushSource<>(Long.class), WatermarkStrategy.noWatermarks(), "Pushed")
                .map(number -> total.get().addAndGet(number))
                .name("Add");
        copy(env, "orders", "/mnt/shared/../out");
        env.configure(Configuration.fromMap(Map.of("execution.checkpointing.dir", "file:///var/checkpoints")));

        assertThatThrownBy(env::execute)
                .isInstanceOf(InvalidProgramException.class)
                .hasMessageContainingAll(
                        "\"Source: Pushed\" reads a PushSource",
                        "Write the records to Kafka",
                        "\"Add\" shares a live java.util.concurrent.atomic.AtomicLong",
                        "\"Source: Lines\" uses the local path",
                        "uses the local path /mnt/shared/../out",
                        "execution.checkpointing.dir uses the local path /var/checkpoints",
                        "headrace.flink.shared-paths");
    }

    @Test
    void sharedPathsPassButFoldersOfClassesCannotBeSent() {
        StreamExecutionEnvironment env = remote();
        copy(env, "/mnt/shared/in", "/mnt/shared/out");

        assertThatThrownBy(env::execute)
                .isInstanceOf(InvalidProgramException.class)
                .hasMessageContaining("a cluster takes only jars");
    }

    private static StreamExecutionEnvironment holding(String url) {
        StreamExecutionEnvironment env = remote();
        env.fromSequence(0, 0).filter(number -> url.isEmpty());
        return env;
    }

    @Test
    void namesADatabaseThatEachMachineWouldHaveForItself() {
        Map.of(
                        "jdbc:h2:./shop;PASSWORD=secret", "local path ./shop,",
                        "jdbc:h2:file:/var/shop", "local path /var/shop,",
                        "jdbc:sqlite:file:///var/shop.db?password=secret", "local path /var/shop.db,",
                        "jdbc:derby:shop;create=true", "local path shop,",
                        "jdbc:h2:mem:shop;PASSWORD=secret", "a database in memory",
                        "jdbc:sqlite::memory:", "a database in memory",
                        "jdbc:duckdb:", "a database in memory")
                .forEach((url, obstacle) -> assertThatThrownBy(holding(url)::execute)
                        .hasMessageContaining(obstacle)
                        .hasMessageNotContaining("secret"));
        for (String url : List.of(
                "jdbc:h2:tcp://db/shop", "jdbc:derby://db/shop", "jdbc:postgresql:shop", "jdbc:h2:/mnt/shared/shop")) {
            assertThatThrownBy(holding(url)::execute).hasMessageContaining("a cluster takes only jars");
        }
    }

    @Test
    void refusesMoreInputsThanFlinkAllows() {
        StreamExecutionEnvironment env = remote();
        DataStream<Long> all = env.fromSequence(0, 0);
        for (int i = 0; i < 63; i++) {
            all = all.union(env.fromSequence(0, 0));
        }
        all.print();

        assertThatThrownBy(env::execute).hasMessageContaining("has 64 inputs, and Flink allows 63");
    }

    @Test
    void anEmbeddedJobRefusesFlinksConnectors() {
        StreamExecutionEnvironment env = embedded(1);
        env.fromSource(
                        FlinkConnectors.source(new NumberSequenceSource(0, 1), Types.LONG),
                        WatermarkStrategy.noWatermarks(),
                        "Numbers")
                .print();

        assertThatThrownBy(env::execute).hasMessageContaining("Set headrace.runner to flink");
    }

    @Test
    void refusesAnUnknownRunner() {
        assertThatThrownBy(() -> embedded(1, "headrace.runner", "spark"))
                .hasMessageContaining("It must be embedded or flink");
    }

    @Test
    void explainsAJobWithFlinksConnectors() {
        StreamExecutionEnvironment env = embedded(1);
        env.fromSource(
                        FlinkConnectors.source(new NumberSequenceSource(0, 1), Types.LONG),
                        WatermarkStrategy.noWatermarks(),
                        "Numbers")
                .sinkTo(FlinkConnectors.sink(new org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink<>()))
                .name("Nowhere");

        assertThat(env.explain()).containsSubsequence("Source: Numbers", "Nowhere", "Long (built-in serializer)");
    }
}
