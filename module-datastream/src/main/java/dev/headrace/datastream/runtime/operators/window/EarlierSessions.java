package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each key's open sessions before its latest, by their ends. A key's sessions never touch. */
final class EarlierSessions<K, ACC> {
    private final KeyTable<K, LatestSession<ACC>> latestByKey;
    private final TimeSortedTable<K, Session<ACC>> table;
    private final Fold<?, ACC, ?> fold;

    /** All methods are about the key that {@code latestByKey} is on, and keep its latest session's count. */
    EarlierSessions(
            StateTables state,
            TypeInformation<K> keyType,
            String meaning,
            KeyTable<K, LatestSession<ACC>> latestByKey,
            Fold<?, ACC, ?> fold) {
        this.latestByKey = latestByKey;
        this.fold = fold;
        table = state.sortedByTime(
                "earlier sessions",
                keyType,
                StateShape.of(Session.LAYOUT, fold.shape()).meaning(meaning));
        state.migrate(
                "sessions", keyType, StateShape.of(Former.LAYOUT, fold.shape()).meaning(meaning), this::migrate);
    }

    /** Makes the latest session an earlier one, and begins another in its place. */
    @OutOfLine
    void startAnother(LatestSession<ACC> latest, long start) {
        table.seek(latestByKey.currentKey());
        add(new Session<>(latest.start, latest.end, latest.accumulator), latest);
        latest.start = start;
        latest.accumulator = null;
    }

    /**
     * Makes one session of a window that starts before the latest session, and of all that it touches. Returns it, or null
     * if the window touches none and has passed. Unless it is the latest, it must be {@link #store}d after a change.
     */
    @OutOfLine
    @Nullable
    Session<ACC> cover(LatestSession<ACC> latest, long from, long to, long passed) throws Exception {
        if (latest.earlier == 0 && to >= latest.start) {
            latest.start = from;
            latest.end = Math.max(latest.end, to);
            return latest;
        }
        table.seek(latestByKey.currentKey());
        boolean more = table.ceiling(from);
        if (more && table.value().start <= to && table.time() >= to) {
            table.value().start = Math.min(table.value().start, from);
            return table.value();
        }
        Session<ACC> merged = new Session<>(from, to, null);
        int before = latest.earlier;
        for (; more && table.value().start <= to; more = table.next()) {
            Session<ACC> next = table.value();
            table.remove();
            latest.earlier--;
            next.absorb(merged, fold);
            merged = next;
        }
        if (to >= latest.start) {
            latest.absorb(merged, fold);
            return latest;
        }
        if (latest.earlier == before && to - 1 <= passed) {
            return null;
        }
        add(merged, latest);
        return merged;
    }

    /** For the session that {@link #cover} has just returned. */
    void store(Session<ACC> session) {
        table.set(session);
    }

    private void add(Session<ACC> session, LatestSession<ACC> latest) {
        table.add(session.end, session);
        latest.earlier++;
    }

    /** The key's first session, which may be the latest. */
    Session<ACC> first(LatestSession<ACC> latest) {
        if (latest.earlier == 0) {
            return latest;
        }
        table.seek(latestByKey.currentKey());
        table.first();
        return table.value();
    }

    /** Removes the earlier session that {@link #first} has just returned, and returns the one that is then the first. */
    Session<ACC> removeFirst(LatestSession<ACC> latest) {
        table.remove();
        latest.earlier--;
        return table.next() ? table.value() : latest;
    }

    private void migrate(K key, Former<ACC> former) {
        table.seek(key);
        former.earlier.forEach(session -> add(session, former.latest));
        latestByKey.seek(key);
        latestByKey.set(former.latest);
    }

    /** Version 1 of the state format kept all of a key's sessions as one value. */
    private record Former<ACC>(LatestSession<ACC> latest, List<Session<ACC>> earlier) {
        static final StateLayout<Former<Object>> LAYOUT = Layouts.former("sessions-1", (parts, source) -> {
            LatestSession<Object> latest = new LatestSession<>(source.readLong(), source.readLong());
            latest.wakeTime = source.readLong();
            latest.accumulator = Layouts.readOptional(parts.get(0), source);
            List<Session<Object>> earlier = new ArrayList<>();
            for (int left = Layouts.readCount(source); left > 0; left--) {
                long end = source.readLong();
                earlier.add(new Session<>(source.readLong(), end, Layouts.readOptional(parts.get(0), source)));
            }
            return new Former<>(latest, earlier);
        });
    }
}
