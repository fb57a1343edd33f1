package dev.headrace.datastream.conformance;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.runtime.heap.HeapStateBackend;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Takes a job from one definition and setup to the next, each time through a checkpoint on disk. */
final class Restarts implements AutoCloseable {
    static final StateBackendFactory HEAP = new StateBackendFactory() {
        @Override
        public String name() {
            return "hashmap";
        }

        @Override
        public StateBackend create(BackendContext context) {
            return new HeapStateBackend(context);
        }
    };

    private final CheckpointStore store;
    private SteppedJob job;
    private SteppedJob.Setup setup;

    Restarts(SteppedJob.Definition definition, SteppedJob.Setup setup) throws Exception {
        this.setup = setup;
        job = new SteppedJob(definition, setup, 0, null);
        store = CheckpointStore.open("stepped", null, 1, Path.of(System.getProperty("java.io.tmpdir")));
    }

    static List<DataStream<?>> everyOperator(DataStream<Event> events) {
        List<DataStream<?>> all = new ArrayList<>(Windowed.define(events));
        all.addAll(Processed.define(events));
        return all;
    }

    /** The results of every operator for the steps from {@code from} on, in one subtask that is never stopped. */
    static List<String> undisturbed(List<Step> steps, int from) throws Exception {
        try (SteppedJob whole = new SteppedJob(Restarts::everyOperator, new SteppedJob.Setup(HEAP, 1, 128), 0, null)) {
            whole.play(steps.subList(0, from));
            whole.takeResults();
            whole.play(steps.subList(from, steps.size()));
            whole.finish();
            return whole.takeResults();
        }
    }

    SteppedJob job() {
        return job;
    }

    SteppedJob restart(SteppedJob.Definition definition, SteppedJob.Setup next) throws Exception {
        return restart(definition, next, false, List.of());
    }

    /** The checkpoint is portable if asked, or if the back end changes. Results that were not taken are lost. */
    SteppedJob restart(SteppedJob.Definition definition, SteppedJob.Setup next, boolean portable, List<Step> meanwhile)
            throws Exception {
        long now = job.now();
        boolean moves = !next.backend().name().equals(setup.backend().name());
        StoredCheckpoint checkpoint = job.checkpoint(store, portable || moves, meanwhile);
        job.close();
        setup = next;
        job = new SteppedJob(definition, next, now, checkpoint);
        return job;
    }

    @Override
    public void close() throws IOException {
        try (store) {
            job.close();
        }
    }
}
