package dev.headrace.flink.connectors;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.spi.support.Shared;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Stands in for a {@link NativeSink} in one subtask, and passes records and time on to it as Flink's. */
public final class NativeSinkOutlet implements Sink<Object>, SinkWriter<Object>, Shared {
    private static final long serialVersionUID = 1L;

    private final transient Output<StreamRecord<Object>> output;

    public NativeSinkOutlet(Output<StreamRecord<Object>> output) {
        this.output = output;
    }

    @Override
    public SinkWriter<Object> createWriter(WriterInitContext context) {
        return this;
    }

    @Override
    public void write(Object element, Context context) {
        Long timestamp = context.timestamp();
        output.collect(timestamp == null ? new StreamRecord<>(element) : new StreamRecord<>(element, timestamp));
    }

    @Override
    public void writeWatermark(Watermark watermark) {
        output.emitWatermark(new org.apache.flink.streaming.api.watermark.Watermark(watermark.getTimestamp()));
    }

    @Override
    public void writeIdleness(boolean idle) {
        output.emitWatermarkStatus(idle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
    }

    @Override
    public void flush(boolean endOfInput) {}

    @Override
    public void close() {}
}
