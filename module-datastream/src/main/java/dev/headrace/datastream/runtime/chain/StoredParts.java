package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What the runtime adds to one operator's next snapshot, beside the state of its back end. */
final class StoredParts {
    private final List<ListPart> lists = new ArrayList<>();
    private final List<KeyedPart> streams = new ArrayList<>();
    private Closeable resources = () -> {};

    void add(ListPart list) {
        lists.add(list);
    }

    void add(KeyedPart stream, Closeable held) {
        streams.add(stream);
        resources = both(resources, held);
    }

    /** The back end's snapshot with these parts, which it owns from now on. */
    OperatorSnapshot moveInto(OperatorSnapshot snapshot) {
        if (lists.isEmpty() && streams.isEmpty()) {
            return snapshot;
        }
        lists.addAll(snapshot.lists());
        streams.addAll(snapshot.keyed());
        OperatorSnapshot whole = new OperatorSnapshot(
                List.copyOf(lists), List.copyOf(streams), snapshot.files(), both(resources, snapshot.resources()));
        forget();
        return whole;
    }

    void discard() throws IOException {
        Closeable held = resources;
        forget();
        held.close();
    }

    private void forget() {
        lists.clear();
        streams.clear();
        resources = () -> {};
    }

    private static Closeable both(Closeable first, Closeable second) {
        return () -> {
            try (second) {
                first.close();
            }
        };
    }
}
