package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.runtime.embedded.EmbeddedJob;
import dev.headrace.types.Types;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

/** However a job ends, its functions are closed, its threads stop and its segments are back in the pool. */
class SpineLifeCycleTest {
    private static final AtomicInteger OPENED = new AtomicInteger();
    private static final AtomicInteger CLOSED = new AtomicInteger();
    private static final AtomicLong SEEN = new AtomicLong();

    enum Ending {
        FINISH,
        CANCEL,
        FAIL_IN_OPEN,
        FAIL_IN_MAP,
        FAIL_IN_CLOSE
    }

    @Property(seed = "1", tries = 100)
    void everythingIsFreed(
            @ForAll Ending ending,
            @ForAll @IntRange(min = 0, max = 2) int faultyStage,
            @ForAll @LongRange(min = 0, max = 20_000) long faultyRecord,
            @ForAll @IntRange(min = 1, max = 4) int parallelism)
            throws Exception {
        reset();
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(parallelism);
        boolean endless = ending != Ending.FINISH && ending != Ending.FAIL_IN_CLOSE;
        DataStream<String> stream = env.fromSequence(0, endless ? Long.MAX_VALUE : faultyRecord)
                .map(number -> "record " + number + (number % 1000 == 0 ? "x".repeat(70_000) : ""));
        for (int stage = 0; stage < 3; stage++) {
            stream = stream.map(new Stage(stage == faultyStage ? ending : Ending.FINISH, faultyRecord))
                    .name("stage " + stage)
                    .keyBy(String::hashCode);
        }
        stream.sinkTo(new DiscardingSink<>());

        EmbeddedJob job = (EmbeddedJob) env.executeAsync();
        if (ending == Ending.CANCEL) {
            while (SEEN.get() < faultyRecord) {
                Thread.sleep(1);
            }
            job.close();
        }
        Throwable failure = job.getJobExecutionResult()
                .handle((result, thrown) -> thrown == null ? null : thrown.getCause())
                .get(60, TimeUnit.SECONDS);

        switch (ending) {
            case FINISH -> assertThat(failure).isNull();
            case CANCEL -> assertThat(failure).isInstanceOf(JobCancellationException.class);
            default ->
                assertThat(failure)
                        .hasMessageStartingWith("Operator \"stage " + faultyStage + "\" (subtask ")
                        .hasCause(new IOException(ending.name()));
        }
        assertThat(job.segmentsInUse()).isZero();
        assertThat(CLOSED).hasValue(OPENED.get());
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("headrace ")) {
                thread.join(30_000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }

    @Test
    void aFailureWhileCollectingIsOneExceptionWithTheUsersAsItsCause() {
        DataStream<Long> stream = StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(2)
                .fromSequence(0, 9)
                .map(number -> 1 / (number - 7))
                .name("divide");

        assertThatThrownBy(() -> stream.executeAndCollect(100))
                .isExactlyInstanceOf(JobExecutionException.class)
                .hasMessage("Operator \"divide\" (subtask 2 of 2) failed: java.lang.ArithmeticException: / by zero")
                .cause()
                .isExactlyInstanceOf(ArithmeticException.class)
                .hasNoCause();
    }

    @Property(seed = "1")
    void aFunctionCannotHideAFailureFurtherDown(
            @ForAll boolean inKeySelector, @ForAll @IntRange(min = 1, max = 2) int parallelism) {
        DataStream<Long> stream = StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(parallelism)
                .fromSequence(0, 9)
                .flatMap(
                        (Long number, Collector<Long> out) -> {
                            try {
                                out.collect(number);
                            } catch (RuntimeException e) {
                                SEEN.incrementAndGet();
                            }
                        },
                        Types.LONG);
        DataStream<Long> failing = inKeySelector
                ? stream.keyBy(number -> 1 / (number - 9)).sum(0)
                : stream.map(number -> 1 / (number - 9));

        assertThatThrownBy(() -> failing.executeAndCollect(100)).hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void nothingRunsBeforeExecuteAndAReaderThatPausesHoldsTheSourceBack() throws Exception {
        reset();
        DataStream<String> stream = StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(2)
                .fromSequence(0, Long.MAX_VALUE)
                .map(number -> "x".repeat(1000))
                .map(new Stage(Ending.FINISH, 0))
                .rebalance()
                .map(text -> text);
        assertThat(OPENED).hasValue(0);

        try (CloseableIterator<String> results = stream.executeAndCollect()) {
            results.next();
            long before;
            do {
                before = SEEN.get();
                Thread.sleep(50);
                // The buffers on the way hold a few megabytes.
                assertThat(SEEN).hasValueLessThan(10_000);
            } while (SEEN.get() != before);
        }
        assertThat(CLOSED).hasValue(2);
    }

    @Test
    void aBusyTaskStillHandsOverItsRareResults() throws Exception {
        DataStream<Long> rare = StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(2)
                .fromSequence(0, Long.MAX_VALUE)
                .filter(number -> number == 3)
                .keyBy(number -> number)
                .sum(0);

        assertThat(rare.executeAndCollect(1)).containsExactly(3L);
    }

    @Test
    void interruptingExecuteCancelsTheJob() {
        reset();
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromSequence(0, Long.MAX_VALUE).map(String::valueOf).map(new Stage(Ending.FINISH, 0));
        Thread.currentThread().interrupt();

        assertThatThrownBy(env::execute).isInstanceOf(InterruptedException.class);
        assertThat(CLOSED).hasValue(OPENED.get());
    }

    private static void reset() {
        OPENED.set(0);
        CLOSED.set(0);
        SEEN.set(0);
    }

    private static final class Stage extends RichMapFunction<String, String> {
        private static final long serialVersionUID = 1L;

        private final Ending ending;
        private long recordsBeforeFault;

        Stage(Ending ending, long recordsBeforeFault) {
            this.ending = ending;
            this.recordsBeforeFault = recordsBeforeFault;
        }

        @Override
        public void open(OpenContext context) throws IOException {
            OPENED.incrementAndGet();
            failIf(Ending.FAIL_IN_OPEN);
        }

        @Override
        public String map(String text) throws IOException {
            SEEN.incrementAndGet();
            if (recordsBeforeFault-- == 0) {
                failIf(Ending.FAIL_IN_MAP);
            }
            return text;
        }

        @Override
        public void close() throws IOException {
            CLOSED.incrementAndGet();
            failIf(Ending.FAIL_IN_CLOSE);
        }

        private void failIf(Ending now) throws IOException {
            if (ending == now) {
                throw new IOException(now.name());
            }
        }
    }
}
