package dev.headrace.datastream.functions;

/** Turns each record of either of two streams into exactly one other. */
public interface CoMapFunction<IN1, IN2, OUT> extends Function {
    OUT map1(IN1 value) throws Exception;

    OUT map2(IN2 value) throws Exception;
}
