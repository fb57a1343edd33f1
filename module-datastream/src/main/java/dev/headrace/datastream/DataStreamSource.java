package dev.headrace.datastream;

import dev.headrace.datastream.runtime.graph.Transformation;

/** The stream that a source produces. */
public final class DataStreamSource<T> extends SingleOutputStreamOperator<T> {
    DataStreamSource(StreamExecutionEnvironment environment, Transformation<T> step) {
        super(environment, step);
    }

    @Override
    public DataStreamSource<T> setParallelism(int parallelism) {
        super.setParallelism(parallelism);
        return this;
    }
}
