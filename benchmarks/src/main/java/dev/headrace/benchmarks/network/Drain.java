package dev.headrace.benchmarks.network;

import dev.headrace.network.Frame;
import dev.headrace.network.InputChannel;
import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.Blackhole;

/** A gate that is read to its end, each record into a new array. */
final class Drain {
    static final TypeSerializer<byte[]> BYTES = TypeInformation.of(byte[].class).createSerializer();

    private final Semaphore signals = new Semaphore(0);
    final InputGate gate;

    Drain(int channels) {
        gate = new InputGate(channels, signals::release);
    }

    List<InputChannel> channels(int count) {
        return IntStream.range(0, count).mapToObj(gate::channel).toList();
    }

    void read(long expectedRecords, Blackhole sink) throws IOException, InterruptedException {
        long records = 0;
        while (!gate.isFinished()) {
            SpanningRecordDeserializer frames = gate.poll();
            if (frames == null) {
                signals.acquire();
                signals.drainPermits();
                continue;
            }
            for (; frames.nextFrame() != Frame.NONE; records++) {
                sink.consume(frames.readRecord(BYTES));
            }
        }
        if (records != expectedRecords) {
            throw new IllegalStateException(records + " of " + expectedRecords + " records arrived.");
        }
    }
}
