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
