package dev.headrace.datastream.conformance;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.runtime.chain.Host;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Output;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.WatermarkGroup;
import dev.headrace.datastream.runtime.graph.JobGraph;
import dev.headrace.datastream.runtime.graph.JobVertex;
import dev.headrace.datastream.runtime.graph.StreamEdge;
import dev.headrace.datastream.runtime.graph.StreamGraph;
import dev.headrace.datastream.runtime.graph.StreamNode;
import dev.headrace.datastream.runtime.graph.Transformation;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.datastream.runtime.snapshot.OperatorSnapshot;
import dev.headrace.datastream.runtime.snapshot.RestoredState;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.runtime.state.BackendContext;
import dev.headrace.datastream.runtime.state.StateBackend;
import dev.headrace.datastream.runtime.state.StateBackendFactory;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.PendingCheckpoint;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.memory.MemoryManager;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Runs the operators that have a uid on the test's thread, a record at a time, with real chains, back ends and
 * checkpoint files. Each reads the job's input directly, and its results are lines that start with its uid.
 */
final class SteppedJob implements AutoCloseable {
    /** Adds operators to the stream, which has the events of both inputs, or to the first and the second. */
    @FunctionalInterface
    interface Definition {
        List<DataStream<?>> define(DataStream<Event> events);
    }

    record Setup(StateBackendFactory backend, int parallelism, int keyGroups) {}

    private record Running(JobVertex vertex, List<OperatorChain> chains, List<Input> inputs) {}

    private record Input(StreamEdge edge, Router<Object> router, List<Output<Object>> subtasks) {}

    private final JobGraph graph;
    private final Setup setup;
    private final SteppedClock clock;
    private final RestorePlan plan;
    private final JobID id = new JobID();
    private final JobReport report = new JobReport();
    private final List<Running> operators = new ArrayList<>();
    private final List<MemoryManager> slots = new ArrayList<>();
    private final List<String> results = new ArrayList<>();
    private long watermark = Long.MIN_VALUE;

    /** {@code from} is null for a fresh start. */
    SteppedJob(Definition definition, Setup setup, long now, StoredCheckpoint from) throws Exception {
        this.setup = setup;
        graph = graphOf(definition, setup);
        clock = new SteppedClock(now);
        plan = from == null ? null : RestorePlan.of(from, graph.streams(), false);
        try {
            for (JobVertex vertex : graph.vertices()) {
                if (vertex.head().uid() != null) {
                    start(vertex);
                }
            }
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    @SuppressWarnings("unchecked")
    private static JobGraph graphOf(Definition definition, Setup setup) throws ReflectiveOperationException {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(setup.parallelism()).setMaxParallelism(setup.keyGroups());
        env.disableOperatorChaining();
        DataStream<Event> events = env.fromData(new Event(0, 0, 0, 0))
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Event>noWatermarks().withTimestampAssigner((event, unused) -> event.time()));
        definition.define(events).forEach(DataStream::print);
        Field steps = StreamExecutionEnvironment.class.getDeclaredField("steps");
        steps.setAccessible(true);
        return new JobGraph(new StreamGraph("stepped", env.getConfig(), (List<Transformation<?>>) steps.get(env)));
    }

    private void start(JobVertex vertex) {
        Running running = new Running(vertex, new ArrayList<>(), new ArrayList<>());
        operators.add(running);
        for (int index = 0; index < vertex.parallelism(); index++) {
            OperatorChain chain =
                    new OperatorChain(graph, vertex, new SubtaskHost(index), new Specializer(vertex.signature()));
            running.chains().add(chain);
            chain.open();
        }
        for (StreamEdge edge : vertex.inputs()) {
            Router<Object> router = new Specializer("stepped router")
                    .create(edge.router().newCopy(), new Router.Context(vertex.parallelism(), setup.keyGroups(), 0));
            List<Output<Object>> subtasks =
                    running.chains().stream().map(chain -> chain.inputFor(edge)).toList();
            running.inputs().add(new Input(edge, router, subtasks));
        }
    }

    void play(List<Step> steps) throws Exception {
        for (Step step : steps) {
            advanceClock(step.clock());
            send(step.event(), step.second());
            watermark(step.watermark());
        }
    }

    void send(Event... events) throws Exception {
        for (Event event : events) {
            send(event, false);
        }
    }

    private void send(Event event, boolean second) throws Exception {
        for (Running running : operators) {
            for (Input input : running.inputs()) {
                if (running.inputs().size() == 1 || input.edge().second() == second) {
                    int channel = input.router().channelOf(event);
                    (channel == Router.ALL ? input.subtasks() : input.subtasks().subList(channel, channel + 1))
                            .forEach(subtask -> subtask.collect(event, event.time()));
                }
            }
        }
    }

    void watermark(long time) {
        if (time > watermark) {
            watermark = time;
            chains().forEach(chain -> chain.head().watermark(time));
        }
    }

    /** Moves one subtask ahead of the others, as idleness can. */
    void watermark(int subtask, long time) {
        operators.forEach(running -> running.chains().get(subtask).head().watermark(time));
    }

    void advanceClock(long time) throws Exception {
        clock.advanceTo(time);
    }

    long now() {
        return clock.now();
    }

    void finish() {
        watermark(Long.MAX_VALUE);
        chains().forEach(OperatorChain::finish);
    }

    private Stream<OperatorChain> chains() {
        return operators.stream().flatMap(running -> running.chains().stream());
    }

    /** The lines since the last call, sorted. */
    List<String> takeResults() {
        List<String> taken = results.stream().sorted().toList();
        results.clear();
        return taken;
    }

    /** Plays further steps between freezing the state and writing it, and forgets their results. */
    StoredCheckpoint checkpoint(CheckpointStore store, boolean portable, List<Step> meanwhile) throws Exception {
        SnapshotRequest request = new SnapshotRequest(store.nextId(), now(), portable);
        PendingCheckpoint pending = store.begin(graph.streams(), request, null);
        chains().forEach(chain -> chain.prepareSnapshot(request));
        Iterator<OperatorSnapshot> snapshots =
                chains().map(chain -> chain.snapshot(request).get(0)).toList().iterator();
        int kept = results.size();
        play(meanwhile);
        results.subList(kept, results.size()).clear();
        for (Running running : operators) {
            for (int index = 0; index < running.chains().size(); index++) {
                pending.write(running.vertex().head(), index, snapshots.next());
            }
        }
        StoredCheckpoint stored = pending.publish();
        chains().forEach(chain -> chain.checkpointCompleted(request.checkpointId()));
        return stored;
    }

    @Override
    public void close() throws IOException {
        try {
            for (OperatorChain chain : chains().toList()) {
                chain.close();
            }
        } catch (Exception e) {
            throw new IOException(e);
        } finally {
            operators.clear();
            slots.forEach(MemoryManager::close);
        }
    }

    private final class SubtaskHost implements Host, JobInfo {
        private final int index;

        SubtaskHost(int index) {
            this.index = index;
        }

        @Override
        public int subtaskIndex() {
            return index;
        }

        @Override
        public int attempt() {
            return 0;
        }

        @Override
        public JobInfo jobInfo() {
            return this;
        }

        @Override
        public JobID getJobId() {
            return id;
        }

        @Override
        public String getJobName() {
            return "stepped";
        }

        @Override
        public Mailbox mailbox(StreamNode operator) {
            return clock;
        }

        @Override
        public Output<Object> exchange(StreamEdge edge, Specializer specializer) {
            String label = edge.producer().uid()
                    + (edge.side() == null ? "" : " " + edge.side().getId());
            return new Output<>() {
                @Override
                public void collect(Object value, long timestamp) {
                    results.add(label + ": " + value + (timestamp == Long.MIN_VALUE ? "" : " @" + timestamp));
                }

                @Override
                public void watermark(long time) {}

                @Override
                public void idle(boolean idle) {}
            };
        }

        @Override
        public MemoryManager memory() {
            while (slots.size() <= index) {
                slots.add(MemoryManager.offHeap(64 << 20));
            }
            return slots.get(index);
        }

        @Override
        public StateBackend stateBackend(StreamNode operator, Specializer specializer, RestoredState restored)
                throws IOException {
            return setup.backend()
                    .create(new BackendContext(
                            graph.streams().config(),
                            clock,
                            specializer,
                            new SubtaskInfo(operator, index, 0),
                            operator.id(),
                            operator.keyGroups(),
                            this::memory,
                            getClass().getClassLoader(),
                            restored));
        }

        @Override
        public OptionalLong restoredCheckpoint() {
            return plan == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(plan.checkpoint().id());
        }

        @Override
        public RestoredState restored(StreamNode operator) throws IOException {
            return plan == null ? null : plan.stateOf(operator, index);
        }

        @Override
        public List<? extends Serializable> splits() {
            return List.of();
        }

        @Override
        public WatermarkGroup watermarkGroup(String name) {
            throw new UnsupportedOperationException("No source runs here.");
        }

        @Override
        public JobReport report() {
            return report;
        }

        @Override
        public OperatorFailure failing(OperatorFailure failure) {
            return failure;
        }
    }
}
