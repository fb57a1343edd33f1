package dev.headrace.datastream;

import dev.headrace.datastream.job.StoredState;
import dev.headrace.datastream.runtime.inspect.InspectedState;
import dev.headrace.datastream.runtime.storage.Manifest;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a savepoint or checkpoint holds. Reading it needs none of the job's classes.
 *
 * @param bytes the size of all its state
 */
public record Savepoint(String jobName, long checkpointId, Instant time, long bytes, List<StoredState> states) {
    public Savepoint {
        states = List.copyOf(states);
    }

    /** Throws if the folder holds none, or if any of its files is damaged. */
    public static Savepoint read(Path folder) throws IOException {
        StoredCheckpoint stored = StoredCheckpoint.read(folder);
        stored.verify();
        Manifest manifest = stored.manifest();
        return new Savepoint(
                manifest.jobName(),
                manifest.id(),
                Instant.ofEpochMilli(manifest.timestamp()),
                stored.bytes(),
                manifest.operators().stream()
                        .flatMap(operator -> InspectedState.allOf(operator).stream())
                        .map(InspectedState::state)
                        .toList());
    }

    @Override
    public String toString() {
        return "Checkpoint %d of \"%s\", taken at %s, %d bytes".formatted(checkpointId, jobName, time, bytes)
                + states.stream().map(state -> "\n  " + state).collect(Collectors.joining());
    }
}
