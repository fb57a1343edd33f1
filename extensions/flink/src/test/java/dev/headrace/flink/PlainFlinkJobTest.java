package dev.headrace.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import javax.tools.ToolProvider;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job written against Flink, whose one line of configuration gives a class our serializer. */
@Tag("slow")
public class PlainFlinkJobTest {
    public static final BlockingQueue<String> REPORTS = new LinkedBlockingQueue<>();

    private static final String JOB = """
        import dev.headrace.flink.PlainFlinkJobTest;
        import org.apache.flink.api.common.functions.RichMapFunction;
        import org.apache.flink.api.common.state.ValueStateDescriptor;
        import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

        public class Job extends RichMapFunction<Order, String>
                implements java.util.function.Consumer<StreamExecutionEnvironment> {
            private final ValueStateDescriptor<Order> descriptor = new ValueStateDescriptor<>("first", Order.class);
            private boolean reported;

            public void accept(StreamExecutionEnvironment env) {
                env.fromSequence(0, Long.MAX_VALUE - 1).uid("numbers")
                        .map(number -> { Thread.sleep(5); return %s; })
                        .keyBy(order -> 0).map(this).uid("first");
            }

            public String map(Order order) throws Exception {
                var first = getRuntimeContext().getState(descriptor);
                if (first.value() == null) first.update(order);
                if (!reported) PlainFlinkJobTest.REPORTS.add(first.value().toString());
                reported = true;
                return "";
            }
        }

        record Order(%s) {}
        """;

    @TempDir
    Path folder;

    @AfterAll
    static void stopFlink() throws Exception {
        TestCluster.stop();
    }

    @Test
    void stateFollowsItsClassThroughASavepoint() throws Exception {
        JobClient before = start("new Order(5, \"gone\", \"ann\")", "int cents, String note, String buyer", null);
        assertThat(REPORTS.take()).isEqualTo("Order[cents=5, note=gone, buyer=ann]");
        String savepoint = before.stopWithSavepoint(false, folder.toUri().toString(), SavepointFormatType.CANONICAL)
                .get();

        JobClient after = start(
                "new Order(\"bob\", 9, true)",
                "@dev.headrace.types.FormerName(\"buyer\") String customer, long cents, boolean paid",
                savepoint);
        assertThat(REPORTS.take()).isEqualTo("Order[customer=ann, cents=5, paid=false]");
        after.cancel().get();
    }

    @SuppressWarnings("unchecked")
    private JobClient start(String order, String fields, String savepoint) throws Exception {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path source = Files.writeString(classes.resolve("Job.java"), JOB.formatted(order, fields));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Configuration settings = Configuration.fromMap(Map.of(
                "execution.target", "remote",
                "rest.address", "127.0.0.1",
                "rest.port", "" + TestCluster.flink().getRestAddress().get().getPort(),
                "parallelism.default", "1",
                "pipeline.classpaths", classes.toUri().toString(),
                "pipeline.generic-types", "false",
                "pipeline.closure-cleaner-level", "NONE",
                "pipeline.serialization-config",
                        "[Order: {type: typeinfo, class: dev.headrace.flink.GeneratedTypeInfoFactory}]"));
        if (savepoint != null) {
            settings.setString("execution.state-recovery.path", savepoint);
        }
        ClassLoader outer = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, outer)) {
            Thread.currentThread().setContextClassLoader(loader);
            StreamExecutionEnvironment env = new StreamExecutionEnvironment(settings, loader);
            ((Consumer<StreamExecutionEnvironment>)
                            loader.loadClass("Job").getConstructor().newInstance())
                    .accept(env);
            return env.executeAsync();
        } finally {
            Thread.currentThread().setContextClassLoader(outer);
        }
    }
}
