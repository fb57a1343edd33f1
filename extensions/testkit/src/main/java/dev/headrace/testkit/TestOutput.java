package dev.headrace.testkit;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.host.stepped.Outlet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the records of a stream of a {@link JobDriver}'s job until the test takes them. */
public final class TestOutput<T> {
    /** A record and its event time, which is null if it has none. */
    public record Timed<T>(T value, @Nullable Long timestamp) {}

    private final List<Timed<T>> records = new ArrayList<>();
    // How many of them came before the last checkpoint.
    private int committed;
    private boolean connected;

    TestOutput() {}

    /** For use in the job's definition, on any stream, a side output too. */
    public void record(DataStream<T> stream) {
        // With object reuse, the operator before may refill the record that it has emitted.
        ExecutionConfig config = stream.getExecutionConfig();
        Outlet<T> outlet = (value, timestamp) -> records.add(new Timed<>(
                config.isObjectReuseEnabled()
                        ? config.serializerFor(stream.getType()).copy(value)
                        : value,
                timestamp));
        stream.sinkTo(outlet).name("Output").setParallelism(1);
        connected = true;
    }

    /** The records since they were last taken, in the order in which they came. */
    public List<T> take() {
        return takeTimed().stream().map(Timed::value).toList();
    }

    /** As {@link #take}, with their timestamps. */
    public List<Timed<T>> takeTimed() {
        if (!connected) {
            throw new IllegalStateException("This output has no stream. Call record(stream) in the job's definition.");
        }
        List<Timed<T>> taken = List.copyOf(records);
        records.clear();
        committed = 0;
        return taken;
    }

    void commit() {
        committed = records.size();
    }

    void rollBack() {
        records.subList(committed, records.size()).clear();
    }
}
