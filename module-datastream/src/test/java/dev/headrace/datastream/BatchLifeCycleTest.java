package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchLifeCycleTest {
    private static final Path HANDLES = Path.of("/proc/self/fd");

    enum Ending {
        SUCCESS,
        FAILURE,
        CANCELLATION
    }

    private static volatile CountDownLatch reached = new CountDownLatch(0);
    private static volatile CountDownLatch released = new CountDownLatch(0);

    @TempDir
    Path directory;

    private StreamExecutionEnvironment batch(String... keysAndValues) {
        Configuration config = new Configuration().set(CoreOptions.TMP_DIRS, directory.toString());
        config.setString("execution.runtime-mode", "batch");
        for (int i = 0; i < keysAndValues.length; i += 2) {
            config.setString(keysAndValues[i], keysAndValues[i + 1]);
        }
        return StreamExecutionEnvironment.getExecutionEnvironment(config).setParallelism(2);
    }

    @ParameterizedTest
    @EnumSource
    void noFileOutlivesTheJob(Ending ending) throws Exception {
        assumeTrue(Files.isDirectory(HANDLES));
        reached = new CountDownLatch(1);
        released = new CountDownLatch(1);
        StreamExecutionEnvironment env = batch("taskmanager.memory.managed.size", "256 kb");
        env.fromSequence(1, 50_000)
                .rebalance()
                .map(number -> number)
                .keyBy(number -> number % 1000)
                .reduce(Long::sum)
                .map(sum -> {
                    reached.countDown();
                    released.await();
                    return sum / (ending == Ending.FAILURE ? 0 : 1);
                })
                .sinkTo(new DiscardingSink<>());
        try (CapturedLog log = new CapturedLog()) {
            JobClient job = env.executeAsync();
            reached.await();
            assertThat(openFiles()).isPositive();

            if (ending == Ending.CANCELLATION) {
                job.cancel().get();
            }
            released.countDown();

            assertThat(job.getJobExecutionResult()
                            .handle((result, thrown) -> thrown == null)
                            .get())
                    .isEqualTo(ending == Ending.SUCCESS);
            if (ending == Ending.FAILURE) {
                log.await("by zero");
            }
            assertThat(log.messages()).hasSize(ending == Ending.FAILURE ? 1 : 0);
        }
        assertThat(openFiles()).isZero();
        assertThat(directory).isEmptyDirectory();
    }

    private long openFiles() throws IOException {
        try (Stream<Path> handles = Files.list(HANDLES)) {
            return handles.filter(this::leadsIntoDirectory).count();
        }
    }

    private boolean leadsIntoDirectory(Path handle) {
        try {
            return Files.readSymbolicLink(handle).startsWith(directory.toRealPath());
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    @Test
    void anUnboundedSourceIsRefusedOrMakesAnAutomaticJobStream() throws Exception {
        StreamExecutionEnvironment env = batch();
        env.fromSource(new PushSource<>(Types.LONG), WatermarkStrategy.noWatermarks(), "Endless")
                .print();
        assertThatThrownBy(env::execute)
                .isInstanceOf(InvalidProgramException.class)
                .hasMessageContainingAll("Endless", "is unbounded", "STREAMING or AUTOMATIC");

        env.setRuntimeMode(RuntimeExecutionMode.AUTOMATIC);
        assertThat(env.fromData(1L, 2L).keyBy(number -> 0).reduce(Long::sum).executeAndCollect(2))
                .containsExactly(3L);

        env.fromSource(new PushSource<>(Types.LONG), WatermarkStrategy.noWatermarks(), "Endless")
                .print();
        assertThat(env.fromData(1L, 2L).keyBy(number -> 0).reduce(Long::sum).executeAndCollect(2))
                .containsExactly(1L, 3L);
    }

    @Test
    void aBudgetThatIsTooSmallNamesOneThatWorks() throws Exception {
        assertThatThrownBy(() -> sumWithin("10 kb")).hasMessageContainingAll("managed.size is 10 kb", "at least 64 kb");
        assertThat(sumWithin("64 kb")).containsExactly(50_005_000L);
    }

    private List<Long> sumWithin(String budget) throws Exception {
        return batch("taskmanager.memory.managed.size", budget)
                .fromSequence(1, 10_000)
                .keyBy(number -> 0)
                .reduce(Long::sum)
                .executeAndCollect(2);
    }

    @Test
    void aDirectoryThatCannotBeUsedIsNamedWithItsSetting() throws Exception {
        Path file = Files.createFile(directory.resolve("a-file"));
        StreamExecutionEnvironment env = batch("io.tmp.dirs", file.toString());
        env.fromSequence(1, 10).rebalance().print();

        assertThatThrownBy(env::execute).hasMessageContainingAll(file.toString(), "set io.tmp.dirs");
    }

    @Test
    void aWideJobRunsWithDefaultSettings() throws Exception {
        List<Long> sums = batch().setParallelism(64)
                .fromSequence(1, 10_000)
                .rebalance()
                .map(number -> number)
                .keyBy(number -> number % 500)
                .reduce(Long::sum)
                .keyBy(sum -> 0)
                .reduce(Long::sum)
                .executeAndCollect(2);

        assertThat(sums).containsExactly(50_005_000L);
    }

    @Test
    void stateIsKeptForOneKeyAtATimeAndATimerCannotKeepAKeyAlive() throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            List<String> seen = batch().setParallelism(1)
                    .fromData(1L, 2L, 1L, 2L)
                    .keyBy(number -> number)
                    .process(new WatchEarlierState())
                    .executeAndCollect(10);

            assertThat(seen).containsExactly("1", "1", "timer", "2, earlier state gone", "2", "timer");
            assertThat(log.messages()).singleElement().asString().contains("set a timer from a timer");
        }
    }

    private static final class WatchEarlierState extends KeyedProcessFunction<Long, Long, String> {
        private static final long serialVersionUID = 1L;

        private transient WeakReference<long[]> earlier;

        @Override
        public void processElement(Long number, Context context, Collector<String> out) throws Exception {
            ValueState<long[]> state = getRuntimeContext().getState(new ValueStateDescriptor<>("kept", long[].class));
            String remark = "";
            if (state.value() == null) {
                state.update(new long[1]);
                if (earlier != null) {
                    System.gc();
                    remark = earlier.get() == null ? ", earlier state gone" : ", earlier state kept";
                }
                earlier = new WeakReference<>(state.value());
            }
            context.timerService().registerEventTimeTimer(0);
            out.collect(number + remark);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) {
            out.collect("timer");
            context.timerService().registerEventTimeTimer(time + 1);
        }
    }
}
