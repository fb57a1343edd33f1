package dev.headrace.datastream.runtime.heap;

import dev.headrace.datastream.spi.backend.handles.Rows;
import dev.headrace.datastream.spi.backend.handles.Stamped;
import dev.headrace.datastream.spi.backend.handles.Sweeper;
import dev.headrace.datastream.spi.state.KeyTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The keys of a heap table for a {@link Sweeper}. */
final class HeapSweep implements Sweeper.Keys {
    static final Sweeper.Pace PACE = new Sweeper.Pace(4, 4096, 32_768);

    private final HeapTable<?, ?> table;
    private final HeapTable.Walk walk = new HeapTable.Walk();

    HeapSweep(HeapTable<?, ?> table) {
        this.table = table;
        table.keepUp(walk);
    }

    @Override
    public long count() {
        return table.size();
    }

    @Override
    public boolean next() {
        return table.advance(walk) != null;
    }

    @Override
    public void endRound(long expired) {
        walk.restart();
    }

    /** Sweeps one slot of the row that the table's cursor is on. */
    static void sweepSlot(KeyTable<?, Object> rows, int slot, Predicate<Object> isExpired) {
        Object row = rows.current();
        Object contents = Rows.get(row, slot);
        if (contents != null) {
            rows.set(Rows.with(row, slot, survivors(contents, isExpired), slot + 1));
        }
    }

    /** What is left of a stamped value, or of a list or map of them; null if nothing is. */
    private static @Nullable Object survivors(Object contents, Predicate<Object> isExpired) {
        if (contents instanceof Stamped<?>) {
            return isExpired.test(contents) ? null : contents;
        }
        Collection<?> values = contents instanceof Map<?, ?> map ? map.values() : (List<?>) contents;
        int before = values.size();
        values.removeIf(isExpired);
        if (values.isEmpty()) {
            return null;
        }
        // Neither gives back its array by itself.
        boolean sparse = values.size() < before / 2;
        if (sparse && contents instanceof HashMap<?, ?> map) {
            return new HashMap<>(map);
        }
        return sparse && contents instanceof List<?> list ? new ArrayList<>(list) : contents;
    }
}
