package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.memory.MemoryManager;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.lang.invoke.MethodHandles;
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

    /** The checkpoint that this run of the job started from, if any. */
    OptionalLong restoredCheckpoint();

    /** New clocks and timers, of which an operator may have one set. {@code keyType} is null if the input has no keys. */
    Timers timers(@Nullable TypeInformation<?> keyType);

    /**
     * Makes an operator, or a part of one, as {@code new} would, but of a private copy of its class. The JIT then sees one
     * receiver at each of its calls, and inlines the whole chain. The class must not be final, and must have one constructor.
     *
     * @param lookup {@code MethodHandles.lookup()} from the class's module, which must open its package to this one
     */
    <T> T copyOf(MethodHandles.Lookup lookup, Class<T> template, @Nullable Object... arguments);

    RecoveryControl recovery();

    /** Counts a record that is dropped because the watermark has passed it, and warns of the first. */
    void reportLate(long timestamp, long watermark);

    /** Counts a record that went to the operator's dead letters, and warns of the first. */
    void reportDeadLetter(String description);

    /** What to throw for anything caught, so that the job's failure names this operator. */
    RuntimeException failure(Throwable thrown);
}
