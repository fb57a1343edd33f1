package dev.headrace.datastream;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.connector.PrintSink;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.functions.FlatMapFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.functions.Partitioner;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.runtime.graph.Transformation;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.windowing.GlobalWindow;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of records of one type. Each method describes a further step, and leaves this stream as it is. */
public class DataStream<T> {
    final StreamExecutionEnvironment environment;
    // The steps that this stream comes from, each with the partitioning chosen for it.
    final List<Transformation.Input> origins;

    DataStream(StreamExecutionEnvironment environment, List<Transformation.Input> origins) {
        this.environment = environment;
        this.origins = origins;
    }

    public StreamExecutionEnvironment getExecutionEnvironment() {
        return environment;
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<T> getType() {
        return (TypeInformation<T>) origins.get(0).type();
    }

    public ExecutionConfig getExecutionConfig() {
        return environment.getConfig();
    }

    public int getParallelism() {
        return origins.get(0).producer().parallelism();
    }

    public <R> SingleOutputStreamOperator<R> map(MapFunction<T, R> function) {
        return map(function, TypeExtractor.getOutputType(function, MapFunction.class, 1, getType()));
    }

    public <R> SingleOutputStreamOperator<R> map(MapFunction<T, R> function, TypeInformation<R> type) {
        return transform("Map", type, withKeyFor(function, new OperatorPlan.Map<>(function)));
    }

    public <R> SingleOutputStreamOperator<R> flatMap(FlatMapFunction<T, R> function) {
        return flatMap(function, TypeExtractor.getOutputType(function, FlatMapFunction.class, 1, getType()));
    }

    public <R> SingleOutputStreamOperator<R> flatMap(FlatMapFunction<T, R> function, TypeInformation<R> type) {
        return transform("Flat Map", type, withKeyFor(function, new OperatorPlan.FlatMap<>(function)));
    }

    public SingleOutputStreamOperator<T> filter(FilterFunction<T> function) {
        return transform("Filter", getType(), withKeyFor(function, new OperatorPlan.Filter<>(function)));
    }

    public <R> SingleOutputStreamOperator<R> process(ProcessFunction<T, R> function) {
        return process(function, TypeExtractor.getOutputType(function, ProcessFunction.class, 1, getType()));
    }

    public <R> SingleOutputStreamOperator<R> process(ProcessFunction<T, R> function, TypeInformation<R> type) {
        return transform("Process", type, withKey(new OperatorPlan.PlainProcess<>(function, keyTypeIfAny())));
    }

    /** Tuples of the fields at these positions of a tuple or record. */
    public <R extends Tuple> SingleOutputStreamOperator<R> project(int... positions) {
        return map(new Projection<T, R>(getType(), FieldPaths.at(getType(), positions)))
                .name("Projection");
    }

    /** Brings records with the same key to the same subtask. A type whose equal values might hash apart is refused. */
    public <K> KeyedStream<T, K> keyBy(KeySelector<T, K> keySelector) {
        return keyBy(keySelector, TypeExtractor.getOutputType(keySelector, KeySelector.class, 1, getType()));
    }

    public <K> KeyedStream<T, K> keyBy(KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        return new KeyedStream<>(this, keySelector, keyType, Partitioning.Kind.HASH);
    }

    /** Windows over the whole stream, in one subtask. */
    public <W extends Window> AllWindowedStream<T, W> windowAll(WindowAssigner<? super T, W> assigner) {
        return new AllWindowedStream<>(Windowing.withoutKeys(this, assigner));
    }

    /** See {@link KeyedStream#countWindow(long)}. */
    public AllWindowedStream<T, GlobalWindow> countWindowAll(long size) {
        return new AllWindowedStream<>(
                Windowing.withoutKeys(this, GlobalWindows.create()).everyCount(size));
    }

    /** See {@link KeyedStream#countWindow(long, long)}. */
    public AllWindowedStream<T, GlobalWindow> countWindowAll(long size, long slide) {
        return new AllWindowedStream<>(
                Windowing.withoutKeys(this, GlobalWindows.create()).lastCount(size, slide));
    }

    public <R> ConnectedStreams<T, R> connect(DataStream<R> other) {
        requireSameEnvironment(other);
        return new ConnectedStreams<>(this, other);
    }

    public <R> BroadcastConnectedStream<T, R> connect(BroadcastStream<R> other) {
        requireSameEnvironment(other.records);
        return new BroadcastConnectedStream<>(this, other);
    }

    public <R> JoinedStreams<T, R> join(DataStream<R> other) {
        requireSameEnvironment(other);
        return new JoinedStreams<>(this, other);
    }

    /** Enriches this stream's records with the matching rows of a table. */
    public <R> LookupJoin<T, R> lookupJoin(LookupTable<R> table) {
        return new LookupJoin<>(this, table);
    }

    public <R> CoGroupedStreams<T, R> coGroup(DataStream<R> other) {
        requireSameEnvironment(other);
        return new CoGroupedStreams<>(this, other);
    }

    /** The records of this stream and the others, interleaved as they come. */
    @SafeVarargs
    public final DataStream<T> union(DataStream<T>... others) {
        List<Transformation.Input> all = new ArrayList<>(origins);
        for (DataStream<T> other : others) {
            requireSameEnvironment(other);
            all.addAll(other.origins);
        }
        return new DataStream<>(environment, all);
    }

    /** Each subtask sends to its counterpart, so the next operator must have the same parallelism. */
    public DataStream<T> forward() {
        return partition(Partitioning.FORWARD);
    }

    /** Each subtask sends to all those of the next operator in turn. */
    public DataStream<T> rebalance() {
        return partition(Partitioning.REBALANCE);
    }

    /** Each subtask sends in turn to its own share of those of the next operator. */
    public DataStream<T> rescale() {
        return partition(Partitioning.RESCALE);
    }

    /** Each record goes to a subtask chosen at random. */
    public DataStream<T> shuffle() {
        return partition(Partitioning.SHUFFLE);
    }

    /** Every record goes to every subtask. */
    public DataStream<T> broadcast() {
        return partition(Partitioning.BROADCAST);
    }

    /** Every record goes to every subtask, where it may change the described broadcast states. */
    public BroadcastStream<T> broadcast(MapStateDescriptor<?, ?>... descriptors) {
        return new BroadcastStream<>(broadcast(), List.of(descriptors));
    }

    /** Every record goes to the first subtask. */
    public DataStream<T> global() {
        return partition(Partitioning.GLOBAL);
    }

    public <K> DataStream<T> partitionCustom(Partitioner<K> partitioner, KeySelector<T, K> keySelector) {
        return partition(new Partitioning.ByPartitioner<>(partitioner, keySelector));
    }

    private DataStream<T> partition(Partitioning partitioning) {
        return new DataStream<>(environment, partitionedBy(partitioning));
    }

    /** Gives the records their event time, in place of any that they had. It runs at this stream's parallelism. */
    public SingleOutputStreamOperator<T> assignTimestampsAndWatermarks(WatermarkStrategy<T> strategy) {
        return transform("Timestamps/Watermarks", getType(), new OperatorPlan.AssignTime<>(strategy))
                .setParallelism(getParallelism());
    }

    public DataStreamSink<T> sinkTo(Sink<T> sink) {
        return new DataStreamSink<>(transform("Sink", Types.VOID, new OperatorPlan.Write<>(sink)));
    }

    /** Prints each record to standard output; see {@link PrintSink}. */
    public DataStreamSink<T> print() {
        return print("");
    }

    public DataStreamSink<T> print(String label) {
        return sinkTo(new PrintSink<>(label, false)).name("Print");
    }

    public DataStreamSink<T> printToErr() {
        return printToErr("");
    }

    public DataStreamSink<T> printToErr(String label) {
        return sinkTo(new PrintSink<>(label, true)).name("Print");
    }

    /** Starts the job and returns this stream's records as they come. The job waits while they are not being read. */
    public CloseableIterator<T> executeAndCollect() throws Exception {
        return executeAndCollect(environment.getConfig().getJobName());
    }

    public CloseableIterator<T> executeAndCollect(String jobName) throws Exception {
        return environment.executeAndCollect(this, jobName);
    }

    /** This stream's records in the job that is executed next. Until they are read, all but 16 MB wait in a temporary file. */
    public CloseableIterator<T> collectAsync() {
        return environment.collectAsync(this);
    }

    /** Runs the job until it ends or this stream has given {@code limit} records. */
    public List<T> executeAndCollect(int limit) throws Exception {
        return executeAndCollect(environment.getConfig().getJobName(), limit);
    }

    public List<T> executeAndCollect(String jobName, int limit) throws Exception {
        if (limit <= 0) {
            throw new IllegalArgumentException("The limit must be at least 1, not " + limit + ".");
        }
        List<T> records = new ArrayList<>();
        try (CloseableIterator<T> results = executeAndCollect(jobName)) {
            while (records.size() < limit && results.hasNext()) {
                records.add(results.next());
            }
        }
        return records;
    }

    final <R> SingleOutputStreamOperator<R> transform(
            String name, TypeInformation<R> type, OperatorPlan<T, R> operator) {
        return new SingleOutputStreamOperator<>(environment, environment.newStep(name, type, operator, origins));
    }

    /** Adds a two-input operator, whose first input is this stream. */
    final <R> SingleOutputStreamOperator<R> transformWith(
            DataStream<?> second, String name, TypeInformation<R> type, OperatorPlan<T, R> operator) {
        List<Transformation.Input> inputs = new ArrayList<>(origins);
        for (Transformation.Input origin : second.origins) {
            inputs.add(origin.asSecond());
        }
        return new SingleOutputStreamOperator<>(environment, environment.newStep(name, type, operator, inputs));
    }

    /** The operator with each record's key current, if this stream has keys. */
    <R> OperatorPlan<T, R> withKey(OperatorPlan<T, R> operator) {
        return operator;
    }

    final <R> OperatorPlan<T, R> withKeyFor(Object function, OperatorPlan<T, R> operator) {
        return OperatorPlan.mayUseKeyedState(function) ? withKey(operator) : operator;
    }

    @Nullable
    TypeInformation<?> keyTypeIfAny() {
        return null;
    }

    final void requireSameEnvironment(DataStream<?> other) {
        if (!environment.equals(other.environment)) {
            throw new InvalidProgramException(
                    "Streams from different environments cannot be combined; build both from one.");
        }
    }

    final List<Transformation.Input> partitionedBy(Partitioning partitioning) {
        List<Transformation.Input> partitioned = new ArrayList<>();
        for (Transformation.Input origin : origins) {
            partitioned.add(origin.partitionedBy(partitioning));
        }
        return partitioned;
    }
}
