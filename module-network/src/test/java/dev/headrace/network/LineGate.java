package dev.headrace.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Reads frames as lines of text. It sleeps until the gate wakes it, so that a lost wake-up hangs the test. */
public final class LineGate {
    public final Semaphore signals = new Semaphore(0);
    public final InputGate gate;
    private final List<List<String>> linesByChannel;

    public LineGate(int channels) {
        gate = new InputGate(channels, signals::release);
        linesByChannel =
                Stream.<List<String>>generate(ArrayList::new).limit(channels).toList();
    }

    public static List<LineGate> several(int gates, int channels) {
        return Stream.generate(() -> new LineGate(channels)).limit(gates).toList();
    }

    public static List<InputChannel> channels(List<LineGate> gates, int producer) {
        return gates.stream().map(lines -> lines.gate.channel(producer)).toList();
    }

    /** The lines of each channel, once all have ended. */
    public List<List<String>> readAll() throws IOException, InterruptedException {
        forEachLine((channel, line) -> linesByChannel.get(channel).add(line));
        return linesByChannel;
    }

    public interface Lines {
        void accept(int channel, String line) throws IOException;
    }

    public void forEachLine(Lines lines) throws IOException, InterruptedException {
        while (!gate.isFinished()) {
            SpanningRecordDeserializer frames = gate.poll();
            if (frames == null) {
                signals.acquire();
                continue;
            }
            int channel = frames.channelIndex();
            switch (frames.nextFrame()) {
                case Frame.RECORD -> lines.accept(channel, frames.readRecord(Script.STRINGS));
                case Frame.TIMESTAMPED_RECORD ->
                    lines.accept(channel, frames.readTimestamp() + " " + frames.readRecord(Script.STRINGS));
                case Frame.EVENT -> lines.accept(channel, "event " + frames.readByte() + " " + frames.readLong());
                case Frame.OBJECTS -> readObjects(frames, lines);
                default -> {}
            }
        }
    }

    private static void readObjects(SpanningRecordDeserializer frames, Lines lines) throws IOException {
        long[] hints = new long[2];
        for (frames.beginObjects(); frames.hasObject(); ) {
            for (int i = 0, count = frames.peekHints(hints); i < count; i++) {
                long timestamp = frames.objectTimestamp();
                String text = String.valueOf(frames.nextObject());
                assertThat(hints[i]).isEqualTo(text.length());
                lines.accept(frames.channelIndex(), timestamp + " " + text);
            }
        }
    }
}
