package dev.headrace.flink.submit;

import dev.headrace.datastream.spi.runner.CollectedStream;
import dev.headrace.flink.exchange.Chunk;
import dev.headrace.flink.exchange.ChunkReceiver;
import dev.headrace.network.Frame;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.network.SpanningRecordSerializer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A stream that the client collects. Flink brings its chunks, exactly once, and their records go to our iterator. */
final class CollectedChunks {
    private final CollectedStream exchange;
    private final Iterator<Chunk> chunks;

    CollectedChunks(CollectedStream exchange, DataStream<Chunk> stream) {
        this.exchange = exchange;
        chunks = stream.collectAsync();
    }

    /** Returns when the job has ended. It waits for the iterator's reader as an embedded job would. */
    void pump() throws IOException {
        Map<List<Integer>, ChunkReceiver> channels = new HashMap<>();
        try (RecordWriter writer = exchange.writer(0)) {
            while (chunks.hasNext()) {
                Chunk chunk = chunks.next();
                ChunkReceiver channel = channels.computeIfAbsent(
                        List.of(chunk.edge(), chunk.producer()), absent -> new ChunkReceiver(1));
                channel.add(0, chunk);
                for (SpanningRecordDeserializer frames = channel.gate().poll();
                        frames != null;
                        frames = channel.gate().poll()) {
                    copyRecords(frames, writer);
                }
                writer.flush();
            }
            writer.finish();
        }
    }

    private static void copyRecords(SpanningRecordDeserializer frames, RecordWriter writer) throws IOException {
        for (int kind = frames.nextFrame(); kind != Frame.NONE; kind = frames.nextFrame()) {
            if (kind == Frame.TIMESTAMPED_RECORD) {
                frames.readTimestamp();
            }
            if (kind != Frame.EVENT) {
                SpanningRecordSerializer frame = writer.channel(0);
                frame.begin();
                frame.write(frames, frames.available());
                frame.commit(Frame.RECORD);
            }
        }
    }
}
