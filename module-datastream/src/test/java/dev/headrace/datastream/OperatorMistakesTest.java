package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.types.Types;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slips in a custom operator that would give wrong results, or a checkpoint that cannot be restored. */
class OperatorMistakesTest {
    private final StreamExecutionEnvironment env =
            StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);

    private List<Long> run(String slip) throws Exception {
        return CustomOperators.<Long, Long>add(
                        env.fromData(3L, 1L, 2L).keyBy(number -> "all"),
                        "Mine",
                        Types.LONG,
                        context -> new Slipping(context, slip))
                .executeAndCollect(10);
    }

    @ParameterizedTest
    @CsvSource({
        "same name, two tables named",
        "late table, must be asked for in the operator's constructor",
        "other keys, keys of two types",
        "no seek, No key was sought",
        "other order, sorted by bytes",
        "scope, without a type for their scopes",
        "key in finish, need a current key",
        "key in mail, need a current key"
    })
    void aSlipFailsInTheOperatorsName(String slip, String message) {
        assertThatThrownBy(() -> run(slip)).hasMessageContainingAll("\"Mine\"", message);
    }

    @Test
    void theArrayOfASortKeyMayBeUsedAgain() throws Exception {
        assertThat(run("none")).containsExactly(1L, 2L, 3L);
    }

    @Test
    void twoInputsNeedAnOperatorForTwo() {
        DataStream<Long> both =
                CustomOperators.<Long, Long>add(env.fromData(1L), env.fromData(2L), "Mine", Types.LONG, OneInput::new);
        assertThatThrownBy(() -> both.executeAndCollect(1)).hasMessageContaining("must return a TwoInputOperator");
    }

    private static final class OneInput extends Operator<Long, Long> {
        OneInput(OperatorContext<Long> context) {
            super(context);
        }

        @Override
        protected void process(Long value, long timestamp) {}
    }

    private static final class Slipping extends TimedOperator<Long, Void, Long> {
        private static final StateShape NUMBERS = StateShape.of(Types.LONG);

        private final String slip;
        private final KeyedStates<String> keys;
        private final KeyTable<String, Long> last;
        private final ByteSortedTable<String, Long> ranked;
        private final byte[] rank = new byte[1];

        Slipping(OperatorContext<Long> context, String slip) {
            super(context, Types.STRING);
            this.slip = slip;
            keys = context.state().keyedStates(Types.STRING);
            last = context.state().table("last", Types.STRING, NUMBERS);
            ranked = context.state().sortedByBytes(slip.equals("same name") ? "last" : "ranked", Types.STRING, NUMBERS);
            if (slip.equals("other keys")) {
                context.state().table("more", Types.LONG, NUMBERS);
            }
        }

        @Override
        @SuppressWarnings("unchecked")
        protected void process(Long value, long timestamp) throws Exception {
            keys.seekIn(ranked);
            switch (slip) {
                case "late table" -> context.state().table("more", Types.STRING, NUMBERS);
                case "no seek" -> last.set(value);
                case "other order" -> ((TimeSortedTable<String, Long>) ranked).add(value, value);
                case "scope" -> timers.register(true, value, "scope");
                case "key in mail" -> {
                    context.mailbox().execute(() -> keys.seekIn(last));
                    context.mailbox().runNextMail();
                }
                default -> {
                    rank[0] = value.byteValue();
                    ranked.add(rank, value);
                }
            }
        }

        @Override
        public void onTimer(boolean eventTime, long time, Object scope) {}

        @Override
        public void finish() {
            if (!slip.equals("key in finish")) {
                keys.setKey("all");
            }
            keys.seekIn(ranked);
            for (boolean more = ranked.first(); more; more = ranked.next()) {
                output.collect((long) ranked.sortKey()[0], 0);
            }
        }
    }
}
