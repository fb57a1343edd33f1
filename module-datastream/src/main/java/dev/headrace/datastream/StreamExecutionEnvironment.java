package dev.headrace.datastream;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.CheckpointConfig;
import dev.headrace.datastream.config.CheckpointingMode;
import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.ExecutionOptions;
import dev.headrace.datastream.config.ReadableConfig;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.NumberSequenceSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobListener;
import dev.headrace.datastream.job.RestoreReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.embedded.EmbeddedJob;
import dev.headrace.datastream.runtime.embedded.Jobs;
import dev.headrace.datastream.runtime.embedded.ResultExchange;
import dev.headrace.datastream.runtime.embedded.ResultReaders;
import dev.headrace.datastream.runtime.graph.DrivenSource;
import dev.headrace.datastream.runtime.graph.GraphBuilder;
import dev.headrace.datastream.runtime.graph.Transformation;
import dev.headrace.datastream.runtime.inspect.DryRun;
import dev.headrace.datastream.runtime.inspect.PlanDiagram;
import dev.headrace.datastream.runtime.inspect.PlanJson;
import dev.headrace.datastream.runtime.inspect.PlanText;
import dev.headrace.datastream.runtime.operators.source.ElementsSource;
import dev.headrace.datastream.runtime.operators.source.SocketLines;
import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.spi.runner.JobRunner;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a job is written and started. Calls on it and its streams only describe the job; nothing runs before
 * {@link #execute()}. Use an environment from one thread at a time.
 */
public final class StreamExecutionEnvironment implements AutoCloseable {
    private final ExecutionConfig config = new ExecutionConfig();
    private final List<Transformation<?>> steps = new ArrayList<>();
    private final List<ResultExchange<?>> collected = new ArrayList<>();
    private final List<JobListener> listeners = new ArrayList<>();
    private ResultReaders readers = new ResultReaders();
    private int nextStepId;
    // The runner whose launch settings have been taken over.
    private @Nullable JobRunner launched;

    private StreamExecutionEnvironment() {
        String runner = JobRunner.ofProcess();
        if (runner != null) {
            configure(new Configuration().set(ExecutionOptions.RUNNER, runner));
        }
    }

    /** A new environment, whose jobs run in this JVM unless {@link ExecutionOptions#RUNNER} says otherwise. */
    public static StreamExecutionEnvironment getExecutionEnvironment() {
        return new StreamExecutionEnvironment();
    }

    /** A new environment with these settings; see {@link #configure}. */
    public static StreamExecutionEnvironment getExecutionEnvironment(Configuration configuration) {
        return createLocalEnvironment(configuration);
    }

    public static StreamExecutionEnvironment createLocalEnvironment() {
        return new StreamExecutionEnvironment();
    }

    public static StreamExecutionEnvironment createLocalEnvironment(int parallelism) {
        return createLocalEnvironment().setParallelism(parallelism);
    }

    public static StreamExecutionEnvironment createLocalEnvironment(Configuration configuration) {
        StreamExecutionEnvironment environment = createLocalEnvironment();
        environment.configure(configuration);
        return environment;
    }

    public static StreamExecutionEnvironment createLocalEnvironment(int parallelism, Configuration configuration) {
        return createLocalEnvironment(configuration).setParallelism(parallelism);
    }

    /** See {@link ExecutionConfig#configure}. */
    public void configure(ReadableConfig configuration) {
        if (launched == null) {
            launched = JobRunner.named(configuration.get(ExecutionOptions.RUNNER));
            if (launched != null) {
                config.configure(
                        Configuration.fromMap(launched.launchSettings()).set(ExecutionOptions.RUNNER, launched.name()));
            }
        }
        config.configure(configuration);
    }

    /** A copy of all that has been configured, with the values now in force. */
    public ReadableConfig getConfiguration() {
        return config.toConfiguration();
    }

    /** Takes a checkpoint this often, and restarts the job from the newest one when it fails. */
    public StreamExecutionEnvironment enableCheckpointing(long intervalMillis) {
        getCheckpointConfig().setCheckpointInterval(intervalMillis);
        return this;
    }

    public StreamExecutionEnvironment enableCheckpointing(long intervalMillis, CheckpointingMode mode) {
        getCheckpointConfig().setCheckpointingConsistencyMode(mode);
        return enableCheckpointing(intervalMillis);
    }

    public CheckpointConfig getCheckpointConfig() {
        return config.getCheckpointConfig();
    }

    /** In milliseconds, or -1 if no checkpoints are taken. */
    public long getCheckpointInterval() {
        return getCheckpointConfig().getCheckpointInterval();
    }

    public CheckpointingMode getCheckpointingConsistencyMode() {
        return getCheckpointConfig().getCheckpointingConsistencyMode();
    }

    /** See {@link CheckpointingOptions#SAVEPOINT_DIRECTORY}. */
    public StreamExecutionEnvironment setDefaultSavepointDirectory(String directory) {
        configure(new Configuration().set(CheckpointingOptions.SAVEPOINT_DIRECTORY, directory));
        return this;
    }

    /** See {@link RuntimeExecutionMode}. */
    public StreamExecutionEnvironment setRuntimeMode(RuntimeExecutionMode mode) {
        configure(new Configuration().set(ExecutionOptions.RUNTIME_MODE, mode));
        return this;
    }

    public boolean isChainingEnabled() {
        return config.isChainingEnabled();
    }

    public ExecutionConfig getConfig() {
        return config;
    }

    public int getParallelism() {
        return config.getParallelism();
    }

    /** See {@link ExecutionConfig#setParallelism}. */
    public StreamExecutionEnvironment setParallelism(int parallelism) {
        config.setParallelism(parallelism);
        return this;
    }

    public int getMaxParallelism() {
        return config.getMaxParallelism();
    }

    /** The number of key groups, which is the most subtasks that a keyed operator can have. */
    public StreamExecutionEnvironment setMaxParallelism(int maxParallelism) {
        config.setMaxParallelism(maxParallelism);
        return this;
    }

    /** See {@link ExecutionConfig#disableChaining}. */
    public StreamExecutionEnvironment disableOperatorChaining() {
        config.disableChaining();
        return this;
    }

    public long getBufferTimeout() {
        return config.getBufferTimeout();
    }

    /** See {@link ExecutionConfig#setBufferTimeout}. */
    public StreamExecutionEnvironment setBufferTimeout(long millis) {
        config.setBufferTimeout(millis);
        return this;
    }

    /** The elements as they are now, in order, from one subtask. Their type is that of the first. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final <T> DataStreamSource<T> fromData(T... elements) {
        return fromData(Arrays.asList(elements));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public final <T> DataStreamSource<T> fromData(Class<T> type, T... elements) {
        return fromData(Arrays.asList(elements), TypeInformation.of(type));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public final <T> DataStreamSource<T> fromData(TypeInformation<T> type, T... elements) {
        return fromData(Arrays.asList(elements), type);
    }

    public <T> DataStreamSource<T> fromData(Collection<T> elements) {
        if (elements.isEmpty()) {
            throw new IllegalArgumentException(
                    "The type of an empty collection is unknown; pass it to fromData as well.");
        }
        return fromData(elements, TypeExtractor.getForObjects(elements));
    }

    public <T> DataStreamSource<T> fromData(Collection<T> elements, TypeInformation<T> type) {
        Source<T, ?> source = new ElementsSource<>(elements, type, config.serializerFor(type));
        DataStreamSource<T> stream =
                fromSource(source, WatermarkStrategy.noWatermarks(), "Data").setParallelism(1);
        stream.step.markRecordsFresh();
        return stream;
    }

    /** The numbers from {@code from} to {@code to}, both included. Each subtask gets one contiguous range. */
    public DataStreamSource<Long> fromSequence(long from, long to) {
        return fromSource(new NumberSequenceSource(from, to), WatermarkStrategy.noWatermarks(), "Sequence");
    }

    /** The lines of UTF-8 text that a server sends, until it closes the connection. */
    public DataStreamSource<String> socketTextStream(String host, int port) {
        return socketTextStream(host, port, "\n");
    }

    public DataStreamSource<String> socketTextStream(String host, int port, String delimiter) {
        return socketTextStream(host, port, delimiter, 0);
    }

    /** Connects again up to {@code maxRetry} times when the connection ends or fails; if that is negative, always. */
    public DataStreamSource<String> socketTextStream(String host, int port, String delimiter, long maxRetry) {
        Source<String, ?> lines = Source.of(Types.STRING, new SocketLines(host, port, delimiter, maxRetry));
        return fromSource(lines, WatermarkStrategy.noWatermarks(), "Socket").setParallelism(1);
    }

    /** The records of a source, with timestamps and watermarks for each of its splits. */
    public <T> DataStreamSource<T> fromSource(Source<T, ?> source, WatermarkStrategy<T> strategy, String name) {
        return fromSource(source, strategy, name, source.getProducedType());
    }

    public <T> DataStreamSource<T> fromSource(
            Source<T, ?> source, WatermarkStrategy<T> strategy, String name, TypeInformation<T> type) {
        if (source instanceof DrivenSource driven) {
            driven.addedTo(this::plan);
        }
        return new DataStreamSource<>(
                this, newStep("Source: " + name, type, new OperatorPlan.Read<>(source, strategy), List.of()));
    }

    /**
     * How the job described so far would run: its chains and exchanges, each edge's type and serializer, slow types with
     * their fixes, its state and its memory. No function is called.
     */
    public String explain() {
        return PlanText.of(plan());
    }

    /** The chains and exchanges of {@link #explain} as a Mermaid flow chart. */
    public String explainAsMermaid() {
        return PlanDiagram.of(plan());
    }

    /** The operators and their inputs as JSON, in the form that Flink's plan visualizers read. */
    public String getExecutionPlan() {
        return PlanJson.of(plan().streams());
    }

    /**
     * A dry run of starting the job described so far from a savepoint or checkpoint. Functions that have state there are
     * opened and closed, to learn what they ask for. No record is read, and no sink is opened.
     */
    public RestoreReport checkRestore(String savepoint) throws IOException {
        StreamGraph graph = plan().streams();
        return DryRun.of(
                graph,
                StoredCheckpoint.read(
                        StoragePath.parse(savepoint, graph.config().getSettings())));
    }

    private JobGraph plan() {
        if (steps.isEmpty()) {
            throw new IllegalStateException(
                    "There is no job to look at: add an operator or a sink to a source, and ask before executing it.");
        }
        return new JobGraph(GraphBuilder.build(config.getJobName(), config, steps));
    }

    /** Runs what has been described since the last execution, and waits. Throws a {@code JobExecutionException} if it fails. */
    public JobExecutionResult execute() throws Exception {
        return execute(config.getJobName());
    }

    public JobExecutionResult execute(String jobName) throws Exception {
        JobClient job = submit(jobName);
        JobExecutionResult result;
        try {
            JobRunner runner = JobRunner.of(config);
            result = runner != null && runner.isDetached()
                    ? JobExecutionResult.detached(job.getJobID())
                    : Jobs.await(job);
        } catch (InterruptedException | RuntimeException e) {
            for (JobListener listener : listeners) {
                listener.onJobExecuted(null, e);
            }
            throw e;
        }
        for (JobListener listener : listeners) {
            listener.onJobExecuted(result, null);
        }
        return result;
    }

    /** Starts what has been described since the last execution. The JVM stays alive until the job ends, and a failure is logged. */
    public JobClient executeAsync() throws Exception {
        return executeAsync(config.getJobName());
    }

    public JobClient executeAsync(String jobName) throws Exception {
        JobClient job = submit(jobName);
        Jobs.logFailure(job, jobName);
        return job;
    }

    private JobClient submit(String jobName) {
        if (steps.isEmpty()) {
            throw new IllegalStateException(
                    "There is nothing to execute: add an operator or a sink to a source. Each execution, executeAndCollect included, takes the operators added before it.");
        }
        JobClient job = null;
        try {
            job = start(jobName);
            for (JobListener listener : listeners) {
                listener.onJobSubmitted(job, null);
            }
            return job;
        } catch (RuntimeException e) {
            if (job != null) {
                // The caller gets no client, so nobody else could stop it.
                job.close();
            }
            for (JobListener listener : listeners) {
                listener.onJobSubmitted(null, e);
            }
            throw e;
        }
    }

    private JobClient start(String jobName) {
        try {
            StreamGraph graph = GraphBuilder.build(jobName, config, steps);
            // A missing back end is named here, and not in a task on another machine.
            StateBackends.of(config);
            JobRunner runner = JobRunner.of(config);
            JobClient job = runner == null ? EmbeddedJob.start(new JobGraph(graph)) : runner.start(graph);
            for (ResultExchange<?> results : collected) {
                results.attach(job, config);
            }
            return job;
        } finally {
            steps.clear();
            collected.clear();
            readers = new ResultReaders();
        }
    }

    public void registerJobListener(JobListener listener) {
        listeners.add(requireNonNull(listener, "listener"));
    }

    public void clearJobListeners() {
        listeners.clear();
    }

    /** Does nothing: an environment holds no resources, and its jobs are closed through their clients. */
    @Override
    public void close() {}

    <T> CloseableIterator<T> executeAndCollect(DataStream<T> stream, String jobName) throws Exception {
        // Collecting in parallel is quicker, but a broadcast would then give each record once per subtask.
        boolean broadcast = false;
        for (Transformation.Input origin : stream.origins) {
            broadcast |= origin.partitioning() != null && origin.partitioning().kind() == Partitioning.Kind.BROADCAST;
        }
        int parallelism = broadcast ? 1 : stream.getParallelism();
        CloseableIterator<T> results = EmbeddedJob.mayRepeat(config)
                ? collectAsync(stream)
                : collect(stream, ResultExchange.direct(stream.getType(), parallelism, readers));
        submit(jobName);
        return results;
    }

    <T> CloseableIterator<T> collectAsync(DataStream<T> stream) {
        Path overflow = Path.of(config.getTempDirectories().get(0));
        return collect(stream, ResultExchange.withBacklog(stream.getType(), readers, overflow));
    }

    private <T> CloseableIterator<T> collect(DataStream<T> stream, ResultExchange<T> exchange) {
        stream.transform("Collect", Types.VOID, new OperatorPlan.Custom<>(exchange))
                .setParallelism(exchange.parallelism());
        collected.add(exchange);
        return exchange.results();
    }

    /** A source runs only if something reads it; any other step runs with the next execution. */
    <T> Transformation<T> newStep(
            String name, TypeInformation<T> type, OperatorPlan<?, T> operator, List<Transformation.Input> inputs) {
        Transformation<T> step = new Transformation<>(nextStepId++, name, type, getParallelism(), operator, inputs);
        if (!inputs.isEmpty()) {
            steps.add(step);
        }
        return step;
    }
}
