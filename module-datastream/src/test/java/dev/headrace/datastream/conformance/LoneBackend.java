package dev.headrace.datastream.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.stepped.SteppedClock;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.WorkFolder;
import java.io.IOException;
import java.util.List;

/** The back end of an operator's only subtask. Closing it checks that it has left no files and no memory behind. */
public class LoneBackend implements AutoCloseable, TaskInfo {
    public final SteppedClock clock;
    public final StateBackend backend;
    public final int keyGroups;
    protected final WorkFolder temp = WorkFolder.create(List.of(System.getProperty("java.io.tmpdir")));
    protected final MemoryManager memory = MemoryManager.onHeap(32 << 20);

    /** {@code restored} is null for a fresh start. */
    public LoneBackend(
            StateBackendFactory factory, Configuration settings, int keyGroups, long now, RestoredState restored)
            throws IOException {
        this.keyGroups = keyGroups;
        clock = new SteppedClock(now);
        ExecutionConfig config = new ExecutionConfig();
        config.configure(settings.set(CoreOptions.TMP_DIRS, temp.path().toString()));
        backend = factory.create(new BackendContext(
                config,
                clock.mailboxOf(0),
                new Specializer("lone back end"),
                this,
                keyGroups,
                () -> memory,
                getClass().getClassLoader(),
                restored));
    }

    public OperatorSnapshot snapshot(boolean portable) throws IOException {
        return backend.snapshot(new SnapshotRequest(1, 0, portable));
    }

    public RestoredState save(boolean portable) throws IOException {
        return Saved.of(snapshot(portable), keyGroups);
    }

    /** Lets time pass in small steps, as it does for a running job. */
    public void pass(long millis) throws Exception {
        for (long left = millis; left > 0; left -= 25) {
            clock.advanceTo(clock.now() + Math.min(left, 25));
        }
    }

    @Override
    public void close() throws IOException {
        try (temp) {
            backend.close();
            assertThat(temp.path()).isEmptyDirectory();
            memory.verifyEmpty();
        }
    }

    @Override
    public String getTaskName() {
        return "test";
    }

    @Override
    public int getIndexOfThisSubtask() {
        return 0;
    }

    @Override
    public int getNumberOfParallelSubtasks() {
        return 1;
    }

    @Override
    public int getMaxNumberOfParallelSubtasks() {
        return keyGroups;
    }

    @Override
    public int getAttemptNumber() {
        return 0;
    }
}
