package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.handles.HeapListState;
import dev.headrace.datastream.state.ListState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Predicate;

/** List state. What {@link #get} returns stays as it is, whatever then happens to the state. */
final class ListSlot extends KeyedSlot implements ListState<Object> {
    private final StateBytes<Object> bytes;

    ListSlot(Piece piece, RocksKeyedStates<Object> states) {
        super(piece, states, new ListHead.Codec(piece.cells));
        bytes = bytesOf(piece, 0);
    }

    @Override
    public List<Object> get() {
        ListHead head = (ListHead) cursor.get();
        return head == null ? List.of() : head.elements(piece.cells, bytes);
    }

    @Override
    public void add(Object value) {
        ListHead found = (ListHead) cursor.get();
        ListHead head = found == null ? new ListHead() : found;
        try {
            head.add(piece.cells, bytes.write(HeapListState.requireElement(value)));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        cursor.set(head);
    }

    @Override
    public void update(List<Object> values) {
        values.forEach(HeapListState::requireElement);
        clear();
        values.forEach(this::add);
    }

    @Override
    public void addAll(List<Object> values) {
        values.forEach(HeapListState::requireElement);
        values.forEach(this::add);
    }

    @Override
    public void clear() {
        cursor.set(null);
    }

    @Override
    void restore(RestoredEntries entry) throws IOException {
        while (entry.value().available() > 0) {
            add(entry.reading().parts().get(0).read(entry.value()));
        }
    }

    @Override
    void removeExpired(Predicate<Object> isExpired) {
        List<Object> elements = get();
        // The first is the oldest.
        if (elements.isEmpty() || !isExpired.test(elements.iterator().next())) {
            return;
        }
        clear();

        for (Object element : elements) {
            if (!isExpired.test(element)) {
                add(element);
            }
        }
    }
}
