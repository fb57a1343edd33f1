package dev.headrace.datastream;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.graph.Transformation;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stream that one operator produces, and the place to set that operator up. */
public class SingleOutputStreamOperator<T> extends DataStream<T> {
    final Transformation<T> step;
    private final Map<String, TypeInformation<?>> sideTypeById = new HashMap<>();
    private boolean nonParallel;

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
        if (nonParallel && parallelism != 1) {
            throw new IllegalArgumentException(
                    "Operator \"" + getName() + "\" must see all the records, so its parallelism cannot be "
                            + parallelism + ". Windows run in parallel only after keyBy(...).");
        }
        step.setParallelism(parallelism);
        return this;
    }

    /** Sets the parallelism to 1 for good. */
    public SingleOutputStreamOperator<T> forceNonParallel() {
        nonParallel = true;
        return setParallelism(1).setMaxParallelism(1);
    }

    /** What the operator emits under the tag, such as its late records. */
    public <X> SideOutputDataStream<X> getSideOutput(OutputTag<X> tag) {
        TypeInformation<?> earlier = sideTypeById.putIfAbsent(tag.getId(), tag.getTypeInfo());
        if (earlier != null && !earlier.equals(tag.getTypeInfo())) {
            throw new InvalidProgramException(
                    "The side output \"%s\" of operator \"%s\" is read both as %s and as %s. Give the tags different ids."
                            .formatted(tag.getId(), getName(), earlier, tag.getTypeInfo()));
        }
        return new SideOutputDataStream<>(environment, step, tag);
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
