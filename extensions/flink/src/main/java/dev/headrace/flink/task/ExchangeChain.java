package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.flink.exchange.Chunk;
import dev.headrace.flink.plan.Shipment;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** Runs a chain that exchanges lead to. Each is an input of its own, which Flink numbers from 1. */
class ExchangeChain extends AbstractStreamOperatorV2<Object>
        implements MultipleInputStreamOperator<Object>, BoundedMultiInput {
    private static final long serialVersionUID = 1L;

    private final transient StreamOperatorParameters<Object> parameters;
    private final Shipment plan;
    private final int head;
    private transient @Nullable Subtask subtask;

    ExchangeChain(StreamOperatorParameters<Object> parameters, Shipment plan, int head) {
        super(parameters, plan.inputsOf(head).size());
        this.parameters = parameters;
        this.plan = plan;
        this.head = head;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public List<Input> getInputs() {
        List<Input> inputs = new ArrayList<>();
        while (inputs.size() < plan.inputsOf(head).size()) {
            inputs.add(new Exchange(inputs.size() + 1));
        }
        return inputs;
    }

    @Override
    public void open() {
        subtask = new Subtask(plan, head, parameters);
        subtask.open();
    }

    @Override
    public void endInput(int inputId) {
        subtask().endInput(inputId - 1);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        subtask().snapshot(checkpointId);
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        subtask().checkpointCompleted(checkpointId);
    }

    @Override
    public void notifyCheckpointAborted(long checkpointId) {
        subtask().checkpointAborted(checkpointId);
    }

    @Override
    public void finish() {
        subtask().finish();
    }

    @Override
    public void close() throws Exception {
        try {
            if (subtask != null) {
                subtask.close();
            }
        } finally {
            super.close();
        }
    }

    private Subtask subtask() {
        return requireNonNull(subtask);
    }

    /** Time comes within the chunks; see {@link FlinkHost#outputFlushed}. */
    @SuppressWarnings("unchecked") // A method that it inherits from Flink.
    private final class Exchange extends AbstractInput<Chunk, Object> {
        Exchange(int inputId) {
            super(ExchangeChain.this, inputId);
        }

        @Override
        public void processElement(StreamRecord<Chunk> record) {
            subtask().accept(inputId - 1, record.getValue());
        }

        @Override
        public void processWatermark(Watermark shown) {}

        @Override
        public void processWatermarkStatus(WatermarkStatus shown) {}
    }
}
