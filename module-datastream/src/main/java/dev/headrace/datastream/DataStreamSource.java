package dev.headrace.datastream;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.runtime.graph.Transformation;

/** The stream that a source produces. */
public final class DataStreamSource<T> extends SingleOutputStreamOperator<T> {
    DataStreamSource(StreamExecutionEnvironment environment, Transformation<T> step) {
        super(environment, step);
    }

    /** The records that the source cannot read. Unless something reads this stream, the first of them stops the job. */
    public SideOutputDataStream<DeadLetter> deadLetters() {
        return getSideOutput(DeadLetter.TAG);
    }

    @Override
    public DataStreamSource<T> setParallelism(int parallelism) {
        super.setParallelism(parallelism);
        return this;
    }
}
