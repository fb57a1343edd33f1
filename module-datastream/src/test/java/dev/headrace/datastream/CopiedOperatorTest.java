package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.types.Types;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A copy of an operator does what its class does, or is refused. */
class CopiedOperatorTest {
    private static List<Long> resultsOf(OperatorFactory<Long, Long> factory) throws Exception {
        DataStream<Long> numbers = StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(1)
                .fromSequence(-300, 300);
        return CustomOperators.add(numbers, "Tried", Types.LONG, factory).executeAndCollect(10_000);
    }

    @Test
    void everyWayToCallAMethodKeepsItsMeaning() throws Exception {
        assertThat(resultsOf(context -> context.copyOf(MethodHandles.lookup(), Varied.class, context)))
                .hasSize(1202)
                .isEqualTo(resultsOf(Varied::new));
    }

    @Test
    void anOverrideThatTheCopyWouldPassByIsRefused() {
        assertThatThrownBy(() -> resultsOf(context -> context.copyOf(MethodHandles.lookup(), Filtered.class, context)))
                .hasMessageContainingAll("Filtered cannot be copied", "EvenOnly overrides collect");
    }

    abstract static class Counting extends Operator<Long, Long> {
        long count;

        Counting(OperatorContext<Long> context) {
            super(context);
        }

        long step(long value) {
            return value + count++;
        }
    }

    static class Varied extends Counting {

        private long sum;

        Varied(OperatorContext<Long> context) {
            super(context);
        }

        @Override
        protected void process(Long value, long timestamp) {
            try {
                output.collect(step(value) / (value % 7), timestamp);
            } catch (ArithmeticException byZero) {
                output.collect(new Inner().total(), timestamp);
            } finally {
                addEach(value);
            }
            output.collect(sum, timestamp);
        }

        @Override
        long step(long value) {
            return super.step(value) + 1;
        }

        private void addEach(long value) {
            LongStream.of(value, count).forEach(part -> add(twice(part)));
        }

        private synchronized void add(long value) {
            sum += value;
        }

        private static long twice(long value) {
            return 2 * value;
        }

        private final class Inner {
            long total() {
                return sum + count;
            }
        }
    }

    abstract static class EvenOnly extends Operator<Long, Long> {
        EvenOnly(OperatorContext<Long> context) {
            super(context);
        }

        @Override
        public void collect(Long value, long timestamp) {
            if (value % 2 == 0) {
                super.collect(value, timestamp);
            }
        }
    }

    static class Filtered extends EvenOnly {
        Filtered(OperatorContext<Long> context) {
            super(context);
        }

        @Override
        protected void process(Long value, long timestamp) {
            output.collect(value, timestamp);
        }
    }
}
