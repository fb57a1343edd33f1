package dev.headrace.datastream.spi.backend.tables;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.Stamped;
import dev.headrace.datastream.spi.state.KeyTable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table whose values expire. */
public record ExpiringTable<K, V>(KeyTable<K, Stamped<V>> table, Expiry expiry) implements KeyTable<K, V> {
    @Override
    public @Nullable V seek(K key) {
        return unlessExpired(table.seek(key));
    }

    @Override
    public @Nullable V seekLong(long key) {
        return unlessExpired(table.seekLong(key));
    }

    private @Nullable V unlessExpired(@Nullable Stamped<V> stamped) {
        if (stamped != null && !expiry.read(stamped)) {
            table.set(null);
            return null;
        }
        return stamped == null ? null : stamped.value;
    }

    @Override
    public @Nullable V current() {
        Stamped<V> stamped = table.current();
        return stamped == null ? null : stamped.value;
    }

    @Override
    public K currentKey() {
        return table.currentKey();
    }

    @Override
    public void set(@Nullable V value) {
        table.set(value == null ? null : expiry.restamp(table.current(), value));
    }

    @Override
    public boolean isEmpty() {
        return table.isEmpty();
    }

    @Override
    public void forEach(Visitor<K, V> visitor) throws Exception {
        table.forEach((key, stamped) -> {
            if (expiry.read(stamped)) {
                visitor.visit(key, stamped.value);
            }
        });
    }

    @Override
    public void rewrite(Rewriter<K, V> rewriter) throws Exception {
        table.rewrite((key, stamped) -> {
            V value = expiry.read(stamped) ? rewriter.rewritten(key, stamped.value) : null;
            return value == null ? null : expiry.restamp(stamped, value);
        });
    }

    /** Removes the value of the key that a sweep is on, if it has expired. */
    public void sweepKey(Predicate<Object> isExpired) {
        if (isExpired.test(requireNonNull(table.current()))) {
            table.set(null);
        }
    }
}
