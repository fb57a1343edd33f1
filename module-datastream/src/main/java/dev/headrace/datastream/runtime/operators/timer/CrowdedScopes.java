package dev.headrace.datastream.runtime.operators.timer;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where very many windows of a key have a timer for one time, those that its {@link Scopes} have no room for. They are stored
 * one by one, so that a timer costs the same however many there are. Scopes are full as long as any is here.
 */
final class CrowdedScopes<K> {
    private static final int MOST_IN_SCOPES = 64;
    private static final int PREFIX = 1 + Long.BYTES;

    private final KeyedStates<K> keys;
    private final TypeSerializer<Object> serializer;
    // By the clock, the time and the scope.
    private final ByteSortedTable<K, Object> table;
    private final DataOutputSerializer bytes = new DataOutputSerializer(32);

    @SuppressWarnings("unchecked")
    CrowdedScopes(OperatorContext<?> context, TypeInformation<K> keyType, StoredType<?> scopeType) {
        keys = context.state().keyedStates(keyType);
        serializer = (TypeSerializer<Object>) scopeType.createSerializer(context.config());
        table = context.state().sortedByBytes("crowded timers", keyType, new StateShape.Value(scopeType));
    }

    /** As {@link Scopes#with}, for the current key. */
    Object with(Object scopes, Object scope, boolean eventTime, long time) {
        if (!(scopes instanceof Scopes set) || !isFull(set) || set.several.contains(scope)) {
            return Scopes.with(scopes, scope);
        }
        byte[] sortKey = seek(eventTime, time, scope);
        if (!table.find(sortKey)) {
            table.add(sortKey, scope);
        }
        return scopes;
    }

    /** As {@link Scopes#without}, for the current key. */
    @Nullable
    Object without(Object scopes, Object scope, boolean eventTime, long time) {
        if (scopes instanceof Scopes set && isFull(set)) {
            if (set.several.contains(scope)) {
                moveTo(set, eventTime, time, 1);
            } else if (table.find(seek(eventTime, time, scope))) {
                table.remove();
            }
        }
        return Scopes.without(scopes, scope);
    }

    /** Adds all the others to scopes that are about to fire. */
    void complete(Scopes set, boolean eventTime, long time) {
        if (isFull(set)) {
            moveTo(set, eventTime, time, Integer.MAX_VALUE);
        }
    }

    private static boolean isFull(Scopes set) {
        return set.several.size() >= MOST_IN_SCOPES;
    }

    private void moveTo(Scopes set, boolean eventTime, long time, int most) {
        byte[] prefix = seek(eventTime, time, null);
        boolean more = table.ceiling(prefix);
        for (int left = most;
                left > 0 && more && Arrays.equals(table.sortKey(), 0, PREFIX, prefix, 0, PREFIX);
                left--) {
            set.several.add(table.value());
            table.remove();
            more = table.next();
        }
    }

    /** Seeks the current key, and returns the sort key. */
    private byte[] seek(boolean eventTime, long time, @Nullable Object scope) {
        keys.seekIn(table);
        try {
            bytes.clear();
            bytes.writeBoolean(eventTime);
            bytes.writeLong(time);
            if (scope != null) {
                serializer.serialize(scope, bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the window of a timer: " + e.getMessage(), e);
        }
        return bytes.getCopyOfBuffer();
    }
}
