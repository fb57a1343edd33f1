package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Times;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How far one subtask of a source has read, as checkpoints store it. Task's thread only. */
final class SplitPositions<S extends Serializable> {
    static final String KIND = "splits";

    // The bits of the number that is stored with a split. Those above them are its watermark, if it has one.
    private static final long BEGUN = 1;
    private static final long TIMED = 2;
    private static final int FLAGS = 2;

    private final BuiltInContext<?> context;
    private final Source<?, S> source;
    // Of the splits that were closed before their end, because the job is stopping.
    private final List<StoredList.Entry<S>> stopped = new ArrayList<>();
    private final NavigableMap<Long, List<S>> remaindersByCheckpoint = new TreeMap<>();
    // Made on demand: a job that is drained with no checkpoint needs no serializer for its splits.
    private @Nullable StoredList<S> list;
    // Of the restored splits that have not been opened yet.
    private final IdentityHashMap<S, Long> restoredTimes = new IdentityHashMap<>();
    private boolean warned;

    SplitPositions(BuiltInContext<?> context, Source<?, S> source) {
        this.context = context;
        this.source = source;
    }

    private StoredList<S> list() {
        if (list == null) {
            list = new StoredList<>(KIND, SourceState.typeOfSplits(source), context.config());
        }
        return list;
    }

    /** The splits that are left to read. */
    List<S> restore() {
        // The host has read these.
        context.restoredLists(SourceState.SPLITS);
        context.restoredLists(SourceState.LISTING);
        List<S> splits = new ArrayList<>();
        for (StoredList.Entry<S> entry : list().read(context.restoredLists(KIND))) {
            if (isBegun(entry)) {
                if (!source.isLive()) {
                    throw new InvalidProgramException(
                            "The checkpoint does not say how far split %s was read, and reading it again could repeat records. Make the source's reader a ResumableReader, or remove the checkpoints to start afresh."
                                    .formatted(entry.value()));
                }
                Log.warn("\"%s\" cannot replay: the records that it took in after checkpoint %d are missing."
                        .formatted(name(), context.restoredCheckpoint().orElseThrow()));
            }
            splits.add(entry.value());
            long watermark = entry.number() >> FLAGS;
            if ((entry.number() & TIMED) != 0 && !Times.isFarAhead(watermark)) {
                restoredTimes.put(entry.value(), watermark);
            }
        }
        return splits;
    }

    /** The watermark that a split had in the restored checkpoint, or {@code Long.MIN_VALUE}. Asked as it is opened. */
    long takeWatermark(S split) {
        return Objects.requireNonNullElse(restoredTimes.remove(split), Long.MIN_VALUE);
    }

    private static boolean isBegun(StoredList.Entry<?> entry) {
        return (entry.number() & BEGUN) != 0;
    }

    private StoredList.Entry<S> entry(S split, boolean begun, long watermark) {
        boolean fits = watermark << FLAGS >> FLAGS == watermark;
        return new StoredList.Entry<>(split, (fits ? watermark << FLAGS | TIMED : 0) | (begun ? BEGUN : 0));
    }

    /** The reader has given all that it had taken in, and is read no more. */
    void stop(OpenSplit<?> split) throws IOException {
        StoredList.Entry<S> position = positionOf(split);
        stopped.add(source.isLive() ? entry(position.value(), false, split.watermarks.current()) : position);
    }

    /** Whether any reader that was stopped has said how far it had come. */
    boolean hasRemainders() {
        return stopped.stream().anyMatch(entry -> !isBegun(entry));
    }

    void store(long checkpointId, Collection<? extends OpenSplit<?>> reading, Collection<S> waiting)
            throws IOException {
        List<StoredList.Entry<S>> entries = new ArrayList<>(stopped);
        for (OpenSplit<?> split : reading) {
            entries.add(positionOf(split));
        }
        for (S split : waiting) {
            entries.add(entry(split, false, restoredTimes.getOrDefault(split, Long.MIN_VALUE)));
        }
        if (!warned && !source.isLive() && entries.stream().anyMatch(SplitPositions::isBegun)) {
            warned = true;
            Log.warn("The reader of \"" + name()
                    + "\" is no ResumableReader, so the job cannot be restored from its checkpoints.");
        }
        context.store(list().write(entries));
        remaindersByCheckpoint.put(
                checkpointId, entries.stream().map(StoredList.Entry::value).toList());
    }

    @SuppressWarnings("unchecked")
    private StoredList.Entry<S> positionOf(OpenSplit<?> split) throws IOException {
        return split.reader instanceof ResumableReader<?, ?> resumable
                ? entry((S) resumable.remainder(), false, split.watermarks.current())
                : entry((S) split.split, true, split.watermarks.current());
    }

    void committed(long checkpointId) throws IOException {
        Map.Entry<Long, List<S>> newest = remaindersByCheckpoint.floorEntry(checkpointId);
        if (newest != null) {
            source.onCheckpointComplete(newest.getKey(), newest.getValue());
            remaindersByCheckpoint.headMap(checkpointId, true).clear();
        }
    }

    private String name() {
        return context.taskInfo().getTaskName();
    }
}
