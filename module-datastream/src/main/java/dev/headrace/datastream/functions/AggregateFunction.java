package dev.headrace.datastream.functions;

/** Folds records into an accumulator, in order of arrival, and derives a result from it. */
public interface AggregateFunction<IN, ACC, OUT> extends Function {
    ACC createAccumulator();

    /** Returns the accumulator with the value added; changing and returning the argument is the fastest way. */
    ACC add(IN value, ACC accumulator);

    OUT getResult(ACC accumulator);

    /** Called only when windows merge. */
    ACC merge(ACC first, ACC second);
}
