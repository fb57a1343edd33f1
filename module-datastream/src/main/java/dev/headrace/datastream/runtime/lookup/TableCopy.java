package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.spi.plan.LookupPlan;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a table's rows and changes, which go by primary key, to a store, which goes by join key. <b>Thread:</b> one. */
final class TableCopy<R> implements LookupReader.Changes<R> {
    final RowStore<R> store;
    private final LookupPlan<R> plan;
    // May throw, to end the reading.
    private final Runnable beforeEachRow;
    private final KeyForm joinKey;
    private final @Nullable KeyForm primaryKey;
    private final boolean uniqueKeys;
    // For each field of the join key, its place in the primary key.
    private final int[] placesInPrimaryKey;
    private boolean loading = true;
    private long rowsAdded;

    TableCopy(LookupPlan<R> plan, List<String> primaryFields, RowStores<R> stores, Runnable beforeEachRow)
            throws Exception {
        this.plan = plan;
        this.beforeEachRow = beforeEachRow;
        joinKey = JoinKeys.ofRows(plan);
        primaryKey =
                primaryFields.isEmpty() ? null : KeyForm.ofFields(plan.table().rowType(), primaryFields);
        uniqueKeys = new HashSet<>(primaryFields).equals(new HashSet<>(plan.fields()));
        placesInPrimaryKey =
                plan.fields().stream().mapToInt(primaryFields::indexOf).toArray();
        store = stores.create(uniqueKeys);
    }

    /** Called once, between the table's rows and its changes. */
    void loaded() throws IOException {
        store.loaded();
        loading = false;
    }

    @Override
    public void put(R row) throws Exception {
        beforeEachRow.run();
        Object key = JoinKeys.ifWanted(plan, joinKey, row);
        if (primaryKey == null) {
            if (key != null) {
                store.put(key, rowsAdded++, row);
            }
            return;
        }
        Object id = present(primaryKey.keyOf(row));
        if (key != null) {
            store.put(key, uniqueKeys ? null : id, row);
        }
        if (!uniqueKeys) {
            move(id, key);
        } else if (key == null && !loading) {
            store.remove(present(joinKey.keyOf(row)), null);
        }
    }

    @Override
    public void delete(List<?> values) throws IOException {
        beforeEachRow.run();
        if (primaryKey == null) {
            throw new IllegalStateException(
                    "A lookup table without a primary key cannot delete a row; its reader must ask for a reload.");
        }
        Object id = present(primaryKey.keyOfParts(values));
        if (!uniqueKeys) {
            move(id, null);
            return;
        }
        Object[] parts = new Object[placesInPrimaryKey.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = values.get(placesInPrimaryKey[i]);
        }
        store.remove(present(joinKey.keyOfParts(List.of(parts))), null);
    }

    /** Takes the row from the key that it had, unless that is still its key. */
    private void move(Object id, @Nullable Object key) throws IOException {
        Object former = loading ? null : store.notedKey(id);
        if (former == null ? key == null : former.equals(key)) {
            return;
        }
        if (former != null) {
            store.remove(former, id);
        }
        store.noteKey(id, key);
    }

    private static Object present(@Nullable Object key) {
        if (key == null) {
            throw new IllegalArgumentException("A row of the lookup table has null in its primary key.");
        }
        return key;
    }
}
