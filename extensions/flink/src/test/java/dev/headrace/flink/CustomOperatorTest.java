package dev.headrace.flink;

import static dev.headrace.flink.TestCluster.embedded;
import static dev.headrace.flink.TestCluster.onFlink;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.CustomOperators;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.spi.operator.GeneratedCode;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.types.Types;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator with a table, timers and generated code begins embedded, and goes on in two runs on Flink. */
@Tag("slow")
class CustomOperatorTest {
    private static final String FROM = "execution.state-recovery.path";
    private static final String GENERATED = "generated.Label";

    @TempDir
    Path folder;

    @AfterAll
    static void stopFlink() throws Exception {
        TestCluster.stop();
    }

    @Test
    void itsStateTimersAndCodeMoveToFlink() throws Exception {
        Tap tap = Tap.of(2, 3000).openTo(700);
        JobClient first = start(embedded(1), tap);
        tap.awaitRead(700);
        JobClient second = start(onFlink(3, FROM, stop(first)), tap);
        tap.openTo(1500).awaitRead(1500);
        JobClient third = start(onFlink(2, FROM, stop(second)), tap);
        tap.openFully();
        third.getJobExecutionResult().get();

        assertThat(Committed.lines(folder.resolve("out")))
                .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 5)
                        .mapToObj(key -> "key " + key + " {0=200, 1=200, 2=200}")
                        .toList());
    }

    private String stop(JobClient job) throws Exception {
        return job.stopWithSavepoint(false, folder.resolve("savepoints").toString())
                .get();
    }

    private JobClient start(StreamExecutionEnvironment env, Tap tap) throws Exception {
        GeneratedCode code = new GeneratedCode(Map.of(
                GENERATED,
                new ByteBuddy()
                        .subclass(Callable.class)
                        .name(GENERATED)
                        .method(ElementMatchers.named("call"))
                        .intercept(FixedValue.value("key "))
                        .make()
                        .getBytes()));
        CustomOperators.<Long, String>add(
                        tap.in(env).keyBy(number -> number % 5),
                        "Remainders",
                        Types.STRING,
                        context -> context.copyOf(
                                MethodHandles.lookup(),
                                Remainders.class,
                                context,
                                code.load(GENERATED, Callable.class)
                                        .getConstructor()
                                        .newInstance()))
                .sinkTo(FileSink.forRowFormat(folder.resolve("out"), new SimpleStringEncoder<String>())
                        .build());
        return env.executeAsync();
    }

    /** Counts a key's numbers by their remainders. Only the first run sets the timers that report them. */
    static class Remainders extends TimedOperator<Long, Void, String> {
        private final Callable<String> label;
        private final KeyedStates<Long> keys;
        private final Multimap<Long, Long, Long> counts;

        Remainders(OperatorContext<String> context, Callable<String> label) {
            super(context, Types.LONG);
            this.label = label;
            keys = context.state().keyedStates(Types.LONG);
            counts = context.state()
                    .multimap("counts", Types.LONG, StoredType.of(Types.LONG), StateShape.of(Types.LONG));
        }

        @Override
        protected void process(Long number, long timestamp) {
            keys.seekIn(counts);
            counts.put(number % 3, counts.find(number % 3) ? counts.value() + 1 : 1);
            if (number < 5) {
                timers.registerEventTimeTimer(10_000);
            }
        }

        @Override
        public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
            Map<Long, Long> sorted = new TreeMap<>();
            keys.seekIn(counts);
            for (boolean more = counts.first(); more; more = counts.next()) {
                sorted.put(counts.entryKey(), counts.value());
            }
            output.collect(label.call() + keys.key() + " " + sorted, time);
        }
    }
}
