package dev.headrace.datastream.functions;

/** Turns each pair of joined records into one result. */
@FunctionalInterface
public interface JoinFunction<IN1, IN2, OUT> extends Function {
    OUT join(IN1 first, IN2 second) throws Exception;
}
