package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.RestoreReport;
import dev.headrace.datastream.job.RestoreReport.Outcome;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.datastream.job.StoredState;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each dry run is held against a real restore. */
class SavepointInspectionTest {
    private static final long RECORDS = 70;

    @TempDir
    static Path folder;

    private static String savepoint;

    private record Job(long records, String stateName, TypeInformation<?> type, long windowMillis) {
        StreamExecutionEnvironment in(Object... settings) {
            StreamExecutionEnvironment env = RecoveryJobs.environment(2, settings);
            DataStream<Long> numbers = new SteppedSource(records, 2, 20).in(env);
            numbers.keyBy(n -> n % 7).map(new Remember(stateName, type)).sinkTo(new DiscardingSink<>());
            if (windowMillis > 0) {
                numbers.keyBy(n -> n % 3)
                        .window(TumblingEventTimeWindows.of(Duration.ofMillis(windowMillis)))
                        .reduce(Long::sum)
                        .uid("sums");
            }
            return env;
        }
    }

    private static final class Remember extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;
        private static final Semaphore SEEN = new Semaphore(0);

        private final ValueStateDescriptor<?> descriptor;
        private transient ValueState<Object> state;

        Remember(String name, TypeInformation<?> type) {
            descriptor = new ValueStateDescriptor<>(name, type);
        }

        @Override
        @SuppressWarnings("unchecked")
        public void open(OpenContext context) {
            state = (ValueState<Object>) getRuntimeContext().getState(descriptor);
        }

        @Override
        public Long map(Long number) throws IOException {
            if (state.value() == null && descriptor.getName().equals("seen")) {
                state.update(1);
            }
            SEEN.release();
            return number;
        }
    }

    @BeforeAll
    static void stopHalfway() throws Exception {
        JobClient job = new Job(RECORDS, "seen", Types.INT, 1000).in().executeAsync("counts");
        Remember.SEEN.acquire(40);
        savepoint = job.stopWithSavepoint(false, folder.toString(), SavepointFormatType.CANONICAL)
                .get();
    }

    @Test
    void listsWhatASavepointHolds() throws IOException {
        Savepoint listed = Savepoint.read(Path.of(savepoint));
        assertThat(listed.jobName()).isEqualTo("counts");
        assertThat(listed.states())
                .extracting(StoredState::kind, state -> state.entries().getAsLong())
                .contains(tuple("value", 7L), tuple("timeline", 3L), tuple("splits", 2L));
        assertThat(listed.toString()).contains("Remember", "value \"seen\"", "Integer", "uid \"sums\"");
    }

    @Test
    void theSameJobRestoresEverything() throws Exception {
        assertThat(check(new Job(RECORDS, "seen", Types.INT, 1000), false).findings())
                .extracting(RestoreReport.Finding::outcome)
                .containsOnly(Outcome.RESTORED);
    }

    @Test
    void tellsWhatMigratesAndWhatIsOnlyKept() throws Exception {
        assertFinding(check(new Job(RECORDS, "seen", Types.LONG, 1000), false), Outcome.MIGRATED, "Long");
        assertFinding(check(new Job(RECORDS, "other", Types.INT, 1000), false), Outcome.KEPT, "\"seen\"");
    }

    @Test
    void tellsWhatIsRefusedOrDropped() throws Exception {
        assertFinding(check(new Job(RECORDS, "seen", Types.STRING, 1000), false), Outcome.REFUSED, "String");
        assertFinding(check(new Job(RECORDS, "seen", Types.INT, 500), false), Outcome.REFUSED, "500 ms");
        assertFinding(check(new Job(RECORDS + 9, "seen", Types.INT, 1000), false), Outcome.REFUSED, "splits");
        assertFinding(check(new Job(RECORDS, "seen", Types.INT, 0), false), Outcome.REFUSED, "ignore-unclaimed");
        assertFinding(check(new Job(RECORDS, "seen", Types.INT, 0), true), Outcome.DROPPED, "sums");
    }

    private static RestoreReport check(Job job, boolean drop) throws Exception {
        StreamExecutionEnvironment env = job.in(
                "execution.state-recovery.path", savepoint, "execution.state-recovery.ignore-unclaimed-state", drop);
        RestoreReport report = env.checkRestore(savepoint);
        if (report.canRestore()) {
            env.execute();
        } else {
            assertThatThrownBy(env::execute).hasMessageMatching("(?s).*[Cc]annot (restore|resume|start).*");
        }
        return report;
    }

    private static void assertFinding(RestoreReport report, Outcome outcome, String text) {
        assertThat(report.findings().stream().filter(finding -> finding.outcome() != Outcome.RESTORED))
                .isNotEmpty()
                .allSatisfy(finding -> {
                    assertThat(finding.outcome()).isEqualTo(outcome);
                    assertThat(finding.toString()).contains(text);
                });
    }
}
