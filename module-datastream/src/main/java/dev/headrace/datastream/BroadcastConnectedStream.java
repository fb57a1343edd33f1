package dev.headrace.datastream;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;

/** A stream and a {@link BroadcastStream} that one operator reads. Their records come in no fixed order between them. */
public final class BroadcastConnectedStream<IN1, IN2> {
    private final DataStream<IN1> first;
    private final BroadcastStream<IN2> second;

    BroadcastConnectedStream(DataStream<IN1> first, BroadcastStream<IN2> second) {
        this.first = first;
        this.second = second;
    }

    public StreamExecutionEnvironment getExecutionEnvironment() {
        return first.environment;
    }

    public DataStream<IN1> getFirstInput() {
        return first;
    }

    public BroadcastStream<IN2> getSecondInput() {
        return second;
    }

    public TypeInformation<IN1> getType1() {
        return first.getType();
    }

    public TypeInformation<IN2> getType2() {
        return second.getType();
    }

    public <OUT> SingleOutputStreamOperator<OUT> process(BroadcastProcessFunction<IN1, IN2, OUT> function) {
        return process(
                function,
                TypeExtractor.getOutputType(function, BroadcastProcessFunction.class, 2, getType1(), getType2()));
    }

    public <OUT> SingleOutputStreamOperator<OUT> process(
            BroadcastProcessFunction<IN1, IN2, OUT> function, TypeInformation<OUT> type) {
        return transform(type, new OperatorPlan.BroadcastProcess<>(function, second.getBroadcastStateDescriptors()));
    }

    public <KEY, OUT> SingleOutputStreamOperator<OUT> process(
            KeyedBroadcastProcessFunction<KEY, IN1, IN2, OUT> function) {
        return process(
                function,
                TypeExtractor.getOutputType(
                        function, KeyedBroadcastProcessFunction.class, 3, keyType(), getType1(), getType2()));
    }

    public <KEY, OUT> SingleOutputStreamOperator<OUT> process(
            KeyedBroadcastProcessFunction<KEY, IN1, IN2, OUT> function, TypeInformation<OUT> type) {
        return transform(
                type,
                new OperatorPlan.KeyedBroadcastProcess<>(function, keyType(), second.getBroadcastStateDescriptors()));
    }

    @SuppressWarnings("unchecked")
    private <KEY> TypeInformation<KEY> keyType() {
        if (first instanceof KeyedStream<IN1, ?> keyed) {
            return (TypeInformation<KEY>) keyed.getKeyType();
        }
        throw new InvalidProgramException(
                "A KeyedBroadcastProcessFunction needs a keyed stream. Call keyBy(...) before connect(...).");
    }

    private <OUT> SingleOutputStreamOperator<OUT> transform(
            TypeInformation<OUT> type, OperatorPlan<IN1, OUT> operator) {
        return first.transformWith(second.records, "Broadcast Process", type, first.withKey(operator));
    }
}
