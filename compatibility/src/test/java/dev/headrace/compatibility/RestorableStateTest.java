package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.cep.CEP;
import dev.headrace.cep.Pattern;
import dev.headrace.cep.pattern.SimpleCondition;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.testkit.JobDriver;
import dev.headrace.testkit.TestInput;
import dev.headrace.testkit.TestOutput;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** State comes back to the operator and the key that it belongs to, or the job says why it cannot. */
class RestorableStateTest {
    private static final Random SALT = new Random(1);

    private final JobDriver job = new JobDriver();
    private final TestInput<Long> in = job.input(Types.LONG);
    private final TestOutput<Long> out = job.output();

    @AfterEach
    void close() {
        job.close();
    }

    /** How two operators of one shape differ. */
    enum Difference {
        CAPTURED_VALUE(numbers -> pairs(numbers, is(1)), numbers -> pairs(numbers, is(2))),
        LAMBDA(
                numbers -> pairs(numbers, SimpleCondition.of(n -> n == 1)),
                numbers -> pairs(numbers, SimpleCondition.of(n -> n == 2))),
        UPSTREAM(
                numbers -> pairs(numbers.filter(n -> n != 2), is(1, 2)),
                numbers -> pairs(numbers.filter(n -> n != 1), is(1, 2)));

        @SuppressWarnings("ImmutableEnumChecker")
        final UnaryOperator<DataStream<Long>> one;

        @SuppressWarnings("ImmutableEnumChecker")
        final UnaryOperator<DataStream<Long>> two;

        Difference(UnaryOperator<DataStream<Long>> one, UnaryOperator<DataStream<Long>> two) {
            this.one = one;
            this.two = two;
        }
    }

    private static SimpleCondition<Long> is(long... wanted) {
        return SimpleCondition.of(n -> n == wanted[0] || n == wanted[wanted.length - 1]);
    }

    /** Gives the first of a number that fits and a later zero. */
    private static DataStream<Long> pairs(DataStream<Long> numbers, SimpleCondition<Long> first) {
        return CEP.pattern(
                        numbers.keyBy(n -> 0, Types.INT),
                        Pattern.<Long>begin("first")
                                .where(first)
                                .followedBy("zero")
                                .where(is(0)))
                .select(match -> match.get("first").get(0), Types.LONG);
    }

    private Consumer<StreamExecutionEnvironment> both(
            UnaryOperator<DataStream<Long>> first, UnaryOperator<DataStream<Long>> second) {
        return env -> {
            DataStream<Long> numbers = in.stream();
            out.record(first.apply(numbers).union(second.apply(numbers)));
        };
    }

    private void startHalfAMatch(Difference twins) {
        job.start(2, both(twins.one, twins.two));
        in.sendAt(1, 1L);
        job.advanceWatermark(5);
    }

    @ParameterizedTest
    @EnumSource
    void twinsThatChangePlacesAreRefused(Difference twins) {
        startHalfAMatch(twins);
        assertThatThrownBy(() -> job.restart(both(twins.two, twins.one)))
                .hasMessageContainingAll("Pattern", "changed places", "uid");
    }

    @Test
    void aTwinThatIsEditedInItsPlaceKeepsItsState() {
        startHalfAMatch(Difference.CAPTURED_VALUE);
        job.restart(both(numbers -> pairs(numbers, is(3)), Difference.CAPTURED_VALUE.two));
        in.sendAt(10, 0L);
        job.finish();
        assertThat(out.take()).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"hashmap, true", "hashmap, false", "rocksdb, true", "rocksdb, false"})
    void aKeySelectorWithARandomSaltIsNamedAtTheFirstCheckpoint(String backend, boolean windowed) {
        job.start(3, env -> {
            Configuration settings = new Configuration();
            settings.setString("state.backend.type", backend);
            env.configure(settings);
            KeyedStream<Long, String> salted = in.stream().keyBy(n -> "k" + SALT.nextInt(8));
            out.record(
                    windowed
                            ? salted.window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                                    .reduce(Long::sum)
                                    .name("Totals")
                            : salted.reduce(Long::sum).name("Totals"));
        });
        for (int i = 0; i < 100; i++) {
            in.sendAt(5, 1L);
        }
        assertThatThrownBy(job::checkpoint).hasMessageContainingAll("Totals", "key selector");
    }
}
