package dev.headrace.datastream;

import dev.headrace.datastream.runtime.graph.Transformation;

/** The end of a stream, and the place to set its sink up. */
public final class DataStreamSink<T> {
    private final Transformation<?> step;

    DataStreamSink(Transformation<?> step) {
        this.step = step;
    }

    /** What errors and thread names call the sink. */
    public DataStreamSink<T> name(String name) {
        step.setName(name);
        return this;
    }

    public DataStreamSink<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }
}
