package dev.headrace.datastream;

import dev.headrace.datastream.runtime.graph.Transformation;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** The stream that one operator produces, and the place to set that operator up. */
public class SingleOutputStreamOperator<T> extends DataStream<T> {
    final Transformation<T> step;

    SingleOutputStreamOperator(StreamExecutionEnvironment environment, Transformation<T> step) {
        super(environment, List.of(new Transformation.Input(step, null)));
        this.step = step;
    }

    public String getName() {
        return step.name();
    }

    /** What errors and thread names call the operator. */
    public SingleOutputStreamOperator<T> name(String name) {
        step.setName(name);
        return this;
    }

    /** Keeps the operator out of the chain before it; those after it may still join it. */
    public SingleOutputStreamOperator<T> startNewChain() {
        step.setPlacement(step.placement().withChaining(false, true));
        return this;
    }

    /** Free text about the operator, with no effect on the job. */
    public SingleOutputStreamOperator<T> setDescription(String description) {
        step.setDescription(description);
        return this;
    }

    /** The operator's identity across versions of the job. It must be unique in the job. */
    public SingleOutputStreamOperator<T> uid(String uid) {
        step.setUid(uid);
        return this;
    }

    /** Runs the operator on threads of its own. */
    public SingleOutputStreamOperator<T> disableChaining() {
        step.setPlacement(step.placement().withChaining(false, false));
        return this;
    }

    /** Operators are chained only within a group. Those downstream take the group of their inputs. */
    public SingleOutputStreamOperator<T> slotSharingGroup(String group) {
        step.setPlacement(step.placement().inGroup(group));
        return this;
    }

    public SingleOutputStreamOperator<T> setMaxParallelism(int maxParallelism) {
        step.setMaxParallelism(maxParallelism);
        return this;
    }

    public SingleOutputStreamOperator<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }

    /** States the type of the records, where erasure has removed it from a lambda. */
    public SingleOutputStreamOperator<T> returns(TypeInformation<T> type) {
        step.setOutputType(type);
        return this;
    }

    public SingleOutputStreamOperator<T> returns(TypeHint<T> hint) {
        return returns(hint.getTypeInfo());
    }

    public SingleOutputStreamOperator<T> returns(Class<T> type) {
        return returns(TypeInformation.of(type));
    }
}
