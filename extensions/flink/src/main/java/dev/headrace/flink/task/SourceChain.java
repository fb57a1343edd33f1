package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.flink.plan.Role;
import dev.headrace.flink.plan.Shipment;
import dev.headrace.flink.source.Turn;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** Runs a chain behind a Flink source, which emits turns if the source is ours, and records if it is Flink's own. */
final class SourceChain extends AbstractStreamOperator<Object> implements OneInputStreamOperator<Object, Object> {
    private static final long serialVersionUID = 1L;

    private final transient StreamOperatorParameters<Object> parameters;
    private final Shipment plan;
    private final int head;
    private final boolean relays;
    private long relayedTime = Long.MIN_VALUE;
    private transient @Nullable Subtask subtask;

    SourceChain(StreamOperatorParameters<Object> parameters, Shipment plan, int head) {
        super(parameters);
        this.parameters = parameters;
        this.plan = plan;
        this.head = head;
        relays = plan.roleOf(head) == Role.NATIVE_SOURCE;
    }

    @Override
    public void open() {
        subtask = new Subtask(plan, head, parameters);
        subtask.open();
    }

    @Override
    public void processElement(StreamRecord<Object> record) {
        if (relays) {
            long timestamp = record.hasTimestamp() ? record.getTimestamp() : TimestampAssigner.NO_TIMESTAMP;
            subtask().relay(first -> first.collect(record.getValue(), timestamp));
        } else {
            subtask().take((Turn) record.getValue());
        }
    }

    @Override
    public void processWatermark(Watermark watermark) {
        if (relays && watermark.getTimestamp() > relayedTime) {
            relayedTime = watermark.getTimestamp();
            subtask().relay(first -> first.watermark(watermark.getTimestamp()));
        }
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) {
        if (relays) {
            subtask().relay(first -> first.idle(status.isIdle()));
        }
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
        // Flink drops the last watermark of a source that is idle.
        processWatermark(Watermark.MAX_WATERMARK);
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
}
