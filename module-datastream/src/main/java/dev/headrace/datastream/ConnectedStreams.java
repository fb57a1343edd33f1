package dev.headrace.datastream;

import dev.headrace.datastream.functions.CoFlatMapFunction;
import dev.headrace.datastream.functions.CoMapFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.process.CoProcessFunction;
import dev.headrace.datastream.process.KeyedCoProcessFunction;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.tuple.Tuple;

/** Two streams, of any two types, that one operator reads. If both are keyed, they share its keyed state and timers. */
public final class ConnectedStreams<IN1, IN2> {
    private final DataStream<IN1> first;
    private final DataStream<IN2> second;

    ConnectedStreams(DataStream<IN1> first, DataStream<IN2> second) {
        this.first = first;
        this.second = second;
    }

    public StreamExecutionEnvironment getExecutionEnvironment() {
        return first.environment;
    }

    public DataStream<IN1> getFirstInput() {
        return first;
    }

    public DataStream<IN2> getSecondInput() {
        return second;
    }

    public TypeInformation<IN1> getType1() {
        return first.getType();
    }

    public TypeInformation<IN2> getType2() {
        return second.getType();
    }

    public <KEY> ConnectedStreams<IN1, IN2> keyBy(KeySelector<IN1, KEY> firstKey, KeySelector<IN2, KEY> secondKey) {
        return new ConnectedStreams<>(first.keyBy(firstKey), second.keyBy(secondKey));
    }

    public <KEY> ConnectedStreams<IN1, IN2> keyBy(
            KeySelector<IN1, KEY> firstKey, KeySelector<IN2, KEY> secondKey, TypeInformation<KEY> keyType) {
        return new ConnectedStreams<>(first.keyBy(firstKey, keyType), second.keyBy(secondKey, keyType));
    }

    /** As {@link #keyBy(String[], String[])}. */
    public ConnectedStreams<IN1, IN2> keyBy(int firstPosition, int secondPosition) {
        return keyBy(new int[] {firstPosition}, new int[] {secondPosition});
    }

    /** As {@link #keyBy(String[], String[])}. */
    public ConnectedStreams<IN1, IN2> keyBy(int[] firstPositions, int[] secondPositions) {
        return keyBy(FieldPaths.at(getType1(), firstPositions), FieldPaths.at(getType2(), secondPositions));
    }

    /** As {@link #keyBy(String[], String[])}. */
    public ConnectedStreams<IN1, IN2> keyBy(String firstField, String secondField) {
        return keyBy(new String[] {firstField}, new String[] {secondField});
    }

    /** The key is a tuple of the fields, even if there is only one. */
    public ConnectedStreams<IN1, IN2> keyBy(String[] firstFields, String[] secondFields) {
        return keyBy(
                new Projection<IN1, Tuple>(getType1(), firstFields),
                new Projection<IN2, Tuple>(getType2(), secondFields));
    }

    public <R> SingleOutputStreamOperator<R> map(CoMapFunction<IN1, IN2, R> function) {
        return map(function, outputType(function, CoMapFunction.class));
    }

    public <R> SingleOutputStreamOperator<R> map(CoMapFunction<IN1, IN2, R> function, TypeInformation<R> type) {
        return transform("Co-Map", type, function, new OperatorPlan.CoMap<>(function));
    }

    public <R> SingleOutputStreamOperator<R> flatMap(CoFlatMapFunction<IN1, IN2, R> function) {
        return flatMap(function, outputType(function, CoFlatMapFunction.class));
    }

    public <R> SingleOutputStreamOperator<R> flatMap(CoFlatMapFunction<IN1, IN2, R> function, TypeInformation<R> type) {
        return transform("Co-Flat Map", type, function, new OperatorPlan.CoFlatMap<>(function));
    }

    public <R> SingleOutputStreamOperator<R> process(CoProcessFunction<IN1, IN2, R> function) {
        return process(function, outputType(function, CoProcessFunction.class));
    }

    public <R> SingleOutputStreamOperator<R> process(CoProcessFunction<IN1, IN2, R> function, TypeInformation<R> type) {
        return transform(
                "Co-Process",
                type,
                function,
                new OperatorPlan.CoProcess<>(function, isKeyed() ? first.keyTypeIfAny() : null));
    }

    public <K, R> SingleOutputStreamOperator<R> process(KeyedCoProcessFunction<K, IN1, IN2, R> function) {
        return process(
                function,
                TypeExtractor.getOutputType(
                        function, KeyedCoProcessFunction.class, 3, keyType(), getType1(), getType2()));
    }

    public <K, R> SingleOutputStreamOperator<R> process(
            KeyedCoProcessFunction<K, IN1, IN2, R> function, TypeInformation<R> type) {
        return transform("Keyed Co-Process", type, function, new OperatorPlan.KeyedCoProcess<>(function, keyType()));
    }

    private <R> TypeInformation<R> outputType(Object function, Class<?> contract) {
        return TypeExtractor.getOutputType(function, contract, 2, getType1(), getType2());
    }

    private boolean isKeyed() {
        return first instanceof KeyedStream<?, ?> && second instanceof KeyedStream<?, ?>;
    }

    @SuppressWarnings("unchecked")
    private <K> TypeInformation<K> keyType() {
        if (!isKeyed()) {
            throw new InvalidProgramException(
                    "A KeyedCoProcessFunction needs keys on both streams. Call keyBy(...) before process(...).");
        }
        return ((KeyedStream<IN1, K>) first).getKeyType();
    }

    private <R> SingleOutputStreamOperator<R> transform(
            String name, TypeInformation<R> type, Object function, OperatorPlan<IN1, R> operator) {
        OperatorPlan<IN1, R> chosen = operator;
        if (first instanceof KeyedStream<IN1, ?> one && second instanceof KeyedStream<IN2, ?> two) {
            one.requireKeyType(two.getKeyType());
            if (OperatorPlan.mayUseKeyedState(function)) {
                chosen = one.withKeysOf(two, operator);
            }
        }
        return first.transformWith(second, name, type, chosen);
    }
}
