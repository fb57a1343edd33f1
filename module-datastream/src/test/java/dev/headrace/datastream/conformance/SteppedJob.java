package dev.headrace.datastream.conformance;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.runtime.stepped.SteppedExecution;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.stepped.Inlet;
import dev.headrace.datastream.spi.host.stepped.Outlet;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays scripts to operators that have a uid. Each reads the job's input directly, and its results are lines that start
 * with its uid.
 */
final class SteppedJob implements AutoCloseable {
    /** Adds operators to the stream, which has the events of both inputs, or to the first and the second. */
    @FunctionalInterface
    interface Definition {
        List<DataStream<?>> define(DataStream<Event> events);
    }

    record Setup(StateBackendFactory backend, int parallelism, int keyGroups) {}

    private final Inlet<Event> inlet = new Inlet<>(TypeInformation.of(Event.class));
    private final Map<String, String> labelBySink = new HashMap<>();
    private final List<String> results = new ArrayList<>();
    private final SteppedExecution execution;

    /** {@code from} is null for a fresh start. */
    SteppedJob(Definition definition, Setup setup, long now, StoredCheckpoint from) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(setup.parallelism()).setMaxParallelism(setup.keyGroups());
        definition.define(inlet.addTo(env)).forEach(this::record);
        JobGraph graph = inlet.job();
        for (StreamNode node : graph.streams().nodes()) {
            if (labelBySink.containsKey(node.name())) {
                StreamEdge edge = graph.streams().inputsOf(node).get(0);
                labelBySink.put(
                        node.name(),
                        edge.producer().uid()
                                + (edge.side() == null ? "" : " " + edge.side().getId()));
            }
        }
        execution = new SteppedExecution(graph, setup.backend(), new SteppedExecution.Start(new JobID(), 0, now, from));
    }

    private <T> void record(DataStream<T> stream) {
        String sink = "results " + labelBySink.size();
        labelBySink.put(sink, "");
        Outlet<T> outlet =
                (value, time) -> results.add(labelBySink.get(sink) + ": " + value + (time == null ? "" : " @" + time));
        stream.sinkTo(outlet).name(sink);
    }

    void play(List<Step> steps) throws Exception {
        for (Step step : steps) {
            advanceClock(step.clock());
            send(step.event(), step.second());
            watermark(step.watermark());
        }
    }

    void send(Event... events) {
        for (Event event : events) {
            send(event, false);
        }
    }

    private void send(Event event, boolean second) {
        for (SteppedExecution.Entry entry : execution.entriesOf(inlet)) {
            int inputs = execution
                    .graph()
                    .streams()
                    .inputsOf(entry.edge().consumer())
                    .size();
            if (inputs == 1 || entry.edge().second() == second) {
                entry.output().collect(event, event.time());
            }
        }
    }

    void watermark(long time) {
        execution.watermark(List.of(inlet), time);
    }

    /** Moves one subtask ahead of the others, as idleness can. */
    void watermark(int subtask, long time) {
        execution
                .entriesOf(inlet)
                .forEach(entry ->
                        execution.operator(entry.edge().consumer(), subtask).watermark(time));
    }

    void advanceClock(long time) throws Exception {
        execution.clock().advanceTo(time);
    }

    long now() {
        return execution.clock().now();
    }

    void finish() throws Exception {
        execution.finish();
    }

    /** The lines since the last call, sorted. */
    List<String> takeResults() {
        List<String> taken = results.stream().sorted().toList();
        results.clear();
        return taken;
    }

    /** Plays further steps between freezing the state and writing it, and forgets their results. */
    StoredCheckpoint checkpoint(CheckpointStore store, boolean portable, List<Step> meanwhile) throws Exception {
        return execution.checkpoint(store, portable, () -> {
            int kept = results.size();
            play(meanwhile);
            results.subList(kept, results.size()).clear();
        });
    }

    @Override
    public void close() throws IOException {
        try {
            execution.close();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
