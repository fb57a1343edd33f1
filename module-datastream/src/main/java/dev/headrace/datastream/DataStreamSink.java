package dev.headrace.datastream;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.runtime.graph.Transformation;

/** The end of a stream, and the place to set its sink up. */
public final class DataStreamSink<T> {
    private final SingleOutputStreamOperator<?> operator;
    private final Transformation<?> step;

    DataStreamSink(SingleOutputStreamOperator<?> operator) {
        this.operator = operator;
        step = operator.step;
    }

    /** The records that the sink cannot write. Unless something reads this stream, the first of them stops the job. */
    public SideOutputDataStream<DeadLetter> deadLetters() {
        return operator.getSideOutput(DeadLetter.TAG);
    }

    /** What errors and thread names call the sink. */
    public DataStreamSink<T> name(String name) {
        step.setName(name);
        return this;
    }

    /** Free text about the operator, with no effect on the job. */
    public DataStreamSink<T> setDescription(String description) {
        step.setDescription(description);
        return this;
    }

    /** The operator's identity across versions of the job. It must be unique in the job. */
    public DataStreamSink<T> uid(String uid) {
        step.setUid(uid);
        return this;
    }

    /** Runs the operator on threads of its own. */
    public DataStreamSink<T> disableChaining() {
        step.setPlacement(step.placement().withChaining(false, false));
        return this;
    }

    /** Operators are chained only within a group. Those downstream take the group of their inputs. */
    public DataStreamSink<T> slotSharingGroup(String group) {
        step.setPlacement(step.placement().inGroup(group));
        return this;
    }

    public DataStreamSink<T> setMaxParallelism(int maxParallelism) {
        step.setMaxParallelism(maxParallelism);
        return this;
    }

    public DataStreamSink<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }
}
