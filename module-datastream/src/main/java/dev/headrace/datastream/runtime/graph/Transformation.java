package dev.headrace.datastream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.spi.graph.Placement;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.types.TypeInformation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of a job while the job is being written. The API's stream objects change it; nothing here runs. */
public final class Transformation<T> {
    private final int id;
    private final OperatorPlan<?, T> operator;
    private final List<Input> inputs;
    private String name;
    private TypeInformation<T> outputType;
    private int parallelism;
    private int maxParallelism = -1;
    private @Nullable String uid;
    private @Nullable String description;
    private Placement placement = Placement.FREE;
    private boolean emitsFreshRecords;

    /** Ids rise in the order of creation, so a step's id is above those of its inputs. */
    public Transformation(
            int id,
            String name,
            TypeInformation<T> outputType,
            int parallelism,
            OperatorPlan<?, T> operator,
            List<Input> inputs) {
        this.id = id;
        this.name = name;
        this.outputType = outputType;
        this.parallelism = parallelism;
        this.operator = operator;
        this.inputs = List.copyOf(inputs);
    }

    public int id() {
        return id;
    }

    public OperatorPlan<?, T> operator() {
        return operator;
    }

    public List<Input> inputs() {
        return inputs;
    }

    public String name() {
        return name;
    }

    public void setName(String name) {
        this.name = requireNonNull(name, "name");
    }

    public @Nullable String description() {
        return description;
    }

    public void setDescription(String description) {
        this.description = requireNonNull(description, "description");
    }

    public TypeInformation<T> outputType() {
        return outputType;
    }

    public void setOutputType(TypeInformation<T> outputType) {
        this.outputType = requireNonNull(outputType, "type");
    }

    public int parallelism() {
        return parallelism;
    }

    public void setParallelism(int parallelism) {
        this.parallelism = ExecutionConfig.checkParallelism(parallelism);
    }

    public boolean emitsFreshRecords() {
        return emitsFreshRecords;
    }

    /** Promises that nothing else refers to an emitted record, so that a single consumer needs no copy of it. */
    public void markRecordsFresh() {
        emitsFreshRecords = true;
    }

    public @Nullable String uid() {
        return uid;
    }

    public void setUid(String uid) {
        this.uid = requireNonNull(uid, "uid");
    }

    public Placement placement() {
        return placement;
    }

    public void setPlacement(Placement placement) {
        this.placement = placement;
    }

    /** The number of key groups, or -1 to take the job's. */
    public int maxParallelism() {
        return maxParallelism;
    }

    public void setMaxParallelism(int maxParallelism) {
        this.maxParallelism = ExecutionConfig.checkParallelism(maxParallelism);
    }

    /**
     * Where records come from.
     *
     * @param side null for the producer's main output
     * @param partitioning null to go forward if the parallelism allows, and to rebalance if not
     * @param second whether the records go to the consumer's second input
     */
    public record Input(
            Transformation<?> producer,
            @Nullable OutputTag<?> side,
            @Nullable Partitioning partitioning,
            boolean second) {
        public Input(Transformation<?> producer, @Nullable OutputTag<?> side) {
            this(producer, side, null, false);
        }

        public TypeInformation<?> type() {
            return side == null ? producer.outputType() : side.getTypeInfo();
        }

        public Input partitionedBy(Partitioning chosen) {
            return new Input(producer, side, chosen, second);
        }

        public Input asSecond() {
            return new Input(producer, side, partitioning, true);
        }
    }
}
