package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.Closeable;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** All that an operator knows of its surroundings. It is the same on every host. */
public interface OperatorContext<OUT> {
    JobInfo jobInfo();

    TaskInfo taskInfo();

    ExecutionConfig config();

    Output<OUT> output();

    /** For records only, since time reaches it through the main output. Null if nothing reads that side output. */
    <X> @Nullable Output<X> sideOutput(OutputTag<X> tag);

    Mailbox mailbox();

    StateTables state();

    /** The managed memory of this subtask's slot. */
    MemoryManager memory();

    MetricGroup metrics();

    <T> TypeSerializer<T> serializer(TypeInformation<T> type);

    /** Has the function, if it is rich, opened before the operator and closed after it, and given its operator state before that. */
    <F> F manage(F function);

    /** The same for all source subtasks of the job that ask with this name. */
    WatermarkGroup watermarkGroup(String name);

    /** The sources from which records reach this operator, each by its uid or else its name, in sorted order. */
    List<String> upstreamSources();

    /** The splits of a source operator that are this subtask's to read. */
    List<? extends Serializable> splits();

    /** The checkpoint that this run of the job started from, if any. */
    OptionalLong restoredCheckpoint();

    /** This subtask's share of the runtime's lists of a kind; see {@link StoredList}. Ask before opening ends. */
    List<ListPart> restoredLists(String kind);

    /** Adds one of the runtime's lists to the snapshot. Only during {@link Operator#prepareSnapshot}. */
    void store(ListPart list);

    /** As {@link #restoredLists}, for what was stored as a stream. The parts can be read until opening ends. */
    List<StoredKeyedPart> restoredStreams(String kind);

    /**
     * As {@link #store(ListPart)}, for what may not fit the heap. The part's name starts with {@link StoredList#PREFIX}.
     * The snapshot closes {@code resources}.
     */
    void store(KeyedPart stream, Closeable resources);

    RecoveryControl recovery();

    /** Counts a record that is dropped because the watermark has passed it, and warns of the first. */
    void reportLate(long timestamp, long watermark);

    /** Counts a record that went to the operator's dead letters, and warns of the first. */
    void reportDeadLetter(String description);

    /** What to throw for anything caught, so that the job's failure names this operator. */
    RuntimeException failure(Throwable thrown);
}
