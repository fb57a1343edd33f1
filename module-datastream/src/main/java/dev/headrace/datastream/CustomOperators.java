package dev.headrace.datastream;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.types.TypeInformation;

/** Adds an operator of your own to a job, for what no function can do. */
public final class CustomOperators {
    private CustomOperators() {}

    /** If the input is keyed, the operator has keyed state and timers. Unless it has a uid, a restore finds it by the name. */
    public static <IN, OUT> SingleOutputStreamOperator<OUT> add(
            DataStream<IN> input, String name, TypeInformation<OUT> type, OperatorFactory<IN, OUT> factory) {
        OperatorPlan<IN, OUT> plan = new OperatorPlan.Custom<>(factory);
        return input.transform(name, type, factory.needsCurrentKey() ? input.withKey(plan) : plan);
    }

    /** The same for a {@link dev.headrace.datastream.spi.operator.TwoInputOperator}. The second input may be keyed only if the first is, and by the same type. */
    public static <IN, OUT> SingleOutputStreamOperator<OUT> add(
            DataStream<IN> first,
            DataStream<?> second,
            String name,
            TypeInformation<OUT> type,
            OperatorFactory<IN, OUT> factory) {
        first.requireSameEnvironment(second);
        OperatorPlan<IN, OUT> plan = new OperatorPlan.Custom<>(factory);
        if (!(second instanceof KeyedStream<?, ?> two)) {
            return first.transformWith(second, name, type, factory.needsCurrentKey() ? first.withKey(plan) : plan);
        }
        if (!(first instanceof KeyedStream<IN, ?> one)) {
            throw new InvalidProgramException("The second input of \"" + name
                    + "\" has keys, and the first has none. Key the first too, or let them change places.");
        }
        one.requireKeyType(two.getKeyType());
        return first.transformWith(second, name, type, factory.needsCurrentKey() ? one.withKeysOf(two, plan) : plan);
    }
}
