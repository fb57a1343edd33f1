package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import java.io.Closeable;
import java.io.Serializable;
import java.util.List;

/** What the built-in sources, sinks and async operator know beside what every operator does. */
public interface BuiltInContext<OUT> extends OperatorContext<OUT> {
    /** The same for all source subtasks of the job that ask with this name. */
    WatermarkGroup watermarkGroup(String name);

    /** The sources from which records reach this operator, each by its uid or else its name, in sorted order. */
    List<String> upstreamSources();

    /** The splits of a source operator that are this subtask's to read. */
    List<? extends Serializable> splits();

    /** This subtask's share of the runtime's lists of a kind; see {@link StoredList}. Ask before opening ends. */
    List<ListPart> restoredLists(String kind);

    /** Adds one of the runtime's lists to the snapshot. Only during {@code Operator.prepareSnapshot}. */
    void store(ListPart list);

    /** As {@link #restoredLists}, for what was stored as a stream. The parts can be read until opening ends. */
    List<StoredKeyedPart> restoredStreams(String kind);

    /**
     * As {@link #store(ListPart)}, for what may not fit the heap. The part's name starts with {@link StoredList#PREFIX}.
     * The snapshot closes {@code resources}.
     */
    void store(KeyedPart stream, Closeable resources);
}
