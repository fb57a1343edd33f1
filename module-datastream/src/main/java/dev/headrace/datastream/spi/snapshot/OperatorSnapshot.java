package dev.headrace.datastream.spi.snapshot;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one operator in one subtask, frozen between two records.
 *
 * <p><b>Ownership:</b> it passes from the task to the host, which writes it on any thread and then closes it, also if
 * the checkpoint is given up.
 */
public record OperatorSnapshot(
        List<ListPart> lists,
        List<KeyedPart> keyed,
        @Nullable FilesPart files,
        Closeable resources) implements Closeable {

    public static final OperatorSnapshot EMPTY = new OperatorSnapshot(List.of(), List.of(), null, () -> {});

    /** Whether it has more than marks, which only describe the other state. */
    public boolean holdsState() {
        return files != null
                || !keyed.isEmpty()
                || lists.stream()
                        .anyMatch(list ->
                                !list.elements().isEmpty() && !list.header().isMark());
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
