package dev.headrace.datastream.runtime.task;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.network.Frame;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the channels of one edge. A template. */
class EdgeDecoder<T> implements ChannelDecoder {
    private final TypeSerializer<T> serializer;
    private final boolean immutable;
    private final Output<T> operator;
    private final WatermarkValve valve;
    private final TaskMailbox mailbox;
    private final BarrierListener barriers;
    private final @Nullable StateBackend keyedState;
    private final long[] keyTags = new long[StateBackend.READ_AHEAD];

    EdgeDecoder(
            TypeSerializer<T> serializer,
            Output<T> operator,
            WatermarkValve valve,
            TaskMailbox mailbox,
            BarrierListener barriers,
            @Nullable StateBackend keyedState) {
        this.keyedState = keyedState;
        this.barriers = barriers;
        this.serializer = serializer;
        immutable = serializer.isImmutableType();
        this.operator = operator;
        this.valve = valve;
        this.mailbox = mailbox;
    }

    @Override
    @OutOfLine
    public int drain(SpanningRecordDeserializer frames) throws IOException {
        int records = 0;
        do {
            if (frames.hasObject()) {
                records += passObjects(frames);
                continue;
            }
            int kind = frames.nextFrame();
            if (kind == Frame.NONE) {
                break;
            }
            if (kind == Frame.OBJECTS) {
                frames.beginObjects();
            } else if (kind != Frame.EVENT) {
                decode(frames, kind == Frame.TIMESTAMPED_RECORD);
                records++;
            } else if (handleEvent(frames) == StreamEvents.BARRIER) {
                break;
            }
        } while (!mailbox.hasMail());
        return records;
    }

    private int passObjects(SpanningRecordDeserializer frames) throws IOException {
        int batch = frames.peekHints(keyTags);
        if (keyedState != null) {
            keyedState.readAhead(keyTags, batch);
        }
        int records = 0;
        do {
            passObject(frames);
        } while (++records < batch && !mailbox.hasMail());
        return records;
    }

    // Inlined, the chain would be compiled several times over, since the JIT peels and unrolls the loop.
    @OutOfLine
    @SuppressWarnings("unchecked")
    private void passObject(SpanningRecordDeserializer frames) {
        long timestamp = frames.objectTimestamp();
        Object record = immutable ? frames.nextObject() : frames.takeObject();
        operator.collect(Nulls.asRecord((T) record), timestamp);
    }

    // The unit that the JIT compiles with the chain inlined. The record is born in here so that it need not escape,
    // and the rare branches stay outside, where the first time that one is taken recompiles little.
    private void decode(SpanningRecordDeserializer frames, boolean timestamped) throws IOException {
        long timestamp = timestamped ? frames.readTimestamp() : TimestampAssigner.NO_TIMESTAMP;
        T value = serializer.deserialize(frames);
        frames.requireConsumedBy(serializer);
        if (value instanceof Long number) {
            operator.collectLong(number, timestamp);
        } else {
            operator.collect(value, timestamp);
        }
    }

    private byte handleEvent(SpanningRecordDeserializer frames) throws IOException {
        byte tag = frames.readByte();
        long value = frames.readLong();
        switch (tag) {
            case StreamEvents.WATERMARK -> valve.watermark(frames.channelIndex(), value);
            case StreamEvents.IDLE -> valve.idle(frames.channelIndex(), value != 0);
            case StreamEvents.BARRIER -> barriers.barrierArrived(frames.channelIndex(), value);
            default ->
                throw new MalformedDataException("An exchange carried an event with the unknown tag " + tag + ".");
        }
        return tag;
    }
}
