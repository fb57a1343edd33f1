package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.monitor.TaskMeter;
import dev.headrace.datastream.runtime.task.ChainInput;
import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;

/** Feeds a chain from the gates of its task, each to its end before the next, and then from the sorter, if it has one. */
final class GateInput implements TaskInput {
    private final InputGate[] gates;
    private final ChainInput input;
    private final TaskMeter meter;

    /** The gates number their channels alike. */
    GateInput(ChainInput input, TaskMeter meter, InputGate... gates) {
        this.input = input;
        this.meter = meter;
        this.gates = gates;
    }

    @Override
    public Status emitNext() throws IOException {
        for (InputGate gate : gates) {
            SpanningRecordDeserializer frames = gate.poll();
            if (frames != null) {
                int records = input.read(frames);
                meter.hasRead(frames.channelIndex(), records, frames.bytesReceived(), input.time());
                return Status.MORE;
            }
            if (!gate.isFinished()) {
                return Status.DRY;
            }
        }
        return input.emitNext();
    }
}
