package dev.headrace.datastream.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.DueKeys;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.SortedTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A table of each kind with entries, which gets the same random changes as plain lists beside it. */
final class EntryModel {
    private static final int KEYS = 3;

    private final Random random;
    // Long.MAX_VALUE for none.
    private final long timeToLive;
    private final int places;
    private final List<Kind> kinds = List.of(new ByTime(), new ByBytes(), new ByEntryKey());
    private LoneBackend subtask;
    private DueKeys dueKeys;

    private record Item(long place, String value, long written) {}

    EntryModel(Random random) {
        this.random = random;
        timeToLive = random.nextBoolean() ? Long.MAX_VALUE : 400;
        places = random.nextBoolean() ? 20 : 3000;
    }

    void attach(LoneBackend to) throws IOException {
        subtask = to;
        StateShape values = StateShape.of(Types.STRING);
        kinds.forEach(kind ->
                kind.attach(timeToLive == Long.MAX_VALUE ? values : values.expiringAfter(ofMillis(timeToLive))));
        to.backend.opened();
    }

    void change(int times) throws Exception {
        for (int i = 0; i < times; i++) {
            kinds.get(random.nextInt(kinds.size())).change("key " + random.nextInt(KEYS));
            subtask.pass(random.nextInt(8));
        }
    }

    void assertAllEqual() {
        for (Kind kind : kinds) {
            for (int key = 0; key < KEYS; key++) {
                kind.pass(kind.seek("key " + key), 0);
            }
        }
    }

    private Item item(long place) {
        return new Item(
                place,
                "x".repeat(random.nextInt(random.nextInt(50) == 0 ? 900 : 9)) + random.nextInt(1000),
                subtask.clock.now());
    }

    private long place() {
        return (long) random.nextInt(places) - places / 2;
    }

    /** Mostly a few, and now and then enough for several leaves. */
    private int some() {
        return 1 + random.nextInt(random.nextInt(8) == 0 ? 700 : 4);
    }

    private abstract class Kind {
        final Map<String, List<Item>> itemsByKey = new HashMap<>();

        abstract void attach(StateShape values);

        abstract EntryTable<String, String> table();

        abstract void change(String key);

        /** Goes through all entries, and removes about this many in ten. */
        abstract void pass(List<Item> items, int removed);

        final List<Item> live(String key) {
            List<Item> items = itemsByKey.computeIfAbsent(key, absent -> new ArrayList<>());
            items.removeIf(item -> subtask.clock.now() - item.written() >= timeToLive);
            return items;
        }

        final List<Item> seek(String key) {
            table().seek(key);
            return live(key);
        }

        /** The cursor must be on the item. Answers whether it was removed. */
        final boolean edit(List<Item> items, int index, int removed) {
            assertThat(table().value()).isEqualTo(items.get(index).value());
            if (random.nextInt(10) < removed) {
                items.remove(index);
                table().remove();
                return true;
            }
            if (removed > 0 && random.nextInt(5) == 0) {
                items.set(index, item(items.get(index).place()));
                table().set(items.get(index).value());
            }
            return false;
        }
    }

    private abstract class Sorted extends Kind {
        @Override
        abstract SortedTable<String, String> table();

        abstract void add(Item item);

        abstract boolean approach(long place, boolean floor);

        abstract void assertAt(long place);

        @Override
        void change(String key) {
            List<Item> items = seek(key);
            long place = place();
            switch (random.nextInt(7)) {
                case 0, 1, 2 -> {
                    boolean inOrder = random.nextBoolean();
                    for (int left = some(); left > 0; left--) {
                        Item item = item(
                                inOrder && !items.isEmpty()
                                        ? items.get(items.size() - 1).place() + random.nextInt(2)
                                        : place());
                        add(item);
                        int index = countBefore(items, item.place() + 1);
                        items.add(index, item);
                        walk(items, true, index, random.nextBoolean(), 1, 0);
                    }
                }
                case 3 ->
                    walk(
                            items,
                            approach(place, true),
                            countBefore(items, place + 1) - 1,
                            random.nextBoolean(),
                            some(),
                            random.nextInt(15));
                case 4 ->
                    walk(
                            items,
                            approach(place, false),
                            countBefore(items, place),
                            random.nextBoolean(),
                            some(),
                            random.nextInt(15));
                case 5 -> walk(items, table().last(), items.size() - 1, false, some(), random.nextInt(15));
                default -> pass(items, random.nextInt(12));
            }
        }

        @Override
        final void pass(List<Item> items, int removed) {
            walk(items, table().first(), 0, true, Integer.MAX_VALUE, removed);
        }

        final int countBefore(List<Item> items, long place) {
            int found = Collections.binarySearch(items, null, (item, unused) -> item.place() < place ? -1 : 1);
            return -found - 1;
        }

        private void walk(List<Item> items, boolean found, int index, boolean forward, int steps, int removed) {
            for (int step = 0; ; step++) {
                assertThat(found).isEqualTo(index >= 0 && index < items.size());
                if (!found) {
                    return;
                }
                assertAt(items.get(index).place());
                boolean gone = edit(items, index, removed);
                if (step == steps) {
                    return;
                }
                found = forward ? table().next() : table().previous();
                index += forward ? (gone ? 0 : 1) : -1;
            }
        }
    }

    private final class ByTime extends Sorted {
        private TimeSortedTable<String, String> table;

        @Override
        void attach(StateShape values) {
            table = subtask.backend.sortedByTime("by time", Types.STRING, values);
            dueKeys = subtask.backend.dueKeys(table);
        }

        @Override
        SortedTable<String, String> table() {
            return table;
        }

        @Override
        void add(Item item) {
            table.add(item.place(), item.value());
        }

        @Override
        boolean approach(long place, boolean floor) {
            return floor ? table.floor(place) : table.ceiling(place);
        }

        @Override
        void assertAt(long place) {
            assertThat(table.time()).isEqualTo(place);
        }

        @Override
        void change(String key) {
            if (random.nextInt(6) > 0) {
                super.change(key);
                return;
            }
            long upTo = place() - places / 4;
            for (long first = earliest(); first <= upTo; first = earliest()) {
                assertThat(dueKeys.earliest()).isLessThanOrEqualTo(first);
                assertThat(dueKeys.seekDue(upTo)).isTrue();
                assertThat(table.first()).isTrue();
                assertThat(table.time()).isEqualTo(first);
                edit(live(table.currentKey()), 0, 10);
            }
            assertThat(dueKeys.seekDue(upTo)).isFalse();
        }

        private long earliest() {
            return List.copyOf(itemsByKey.keySet()).stream()
                    .flatMap(key -> live(key).stream().limit(1))
                    .mapToLong(Item::place)
                    .min()
                    .orElse(Long.MAX_VALUE);
        }
    }

    private final class ByBytes extends Sorted {
        private ByteSortedTable<String, String> table;

        /** In the order of the places. Neighbours differ only in their length, or beyond their first eight bytes. */
        private static byte[] sortKeyOf(long place) {
            long positive = place + (1 << 20);
            byte[] bytes =
                    ByteBuffer.allocate(12).putInt((int) (positive / 12 * 3001)).array();
            bytes[11] = (byte) (positive % 12 * 23);
            return positive % 12 < 8 ? Arrays.copyOf(bytes, 4 + (int) (positive % 12)) : bytes;
        }

        @Override
        void attach(StateShape values) {
            table = subtask.backend.sortedByBytes("by bytes", Types.STRING, values);
        }

        @Override
        SortedTable<String, String> table() {
            return table;
        }

        @Override
        void add(Item item) {
            table.add(sortKeyOf(item.place()), item.value());
        }

        @Override
        boolean approach(long place, boolean floor) {
            return floor ? table.floor(sortKeyOf(place)) : table.ceiling(sortKeyOf(place));
        }

        @Override
        void assertAt(long place) {
            assertThat(table.sortKey()).isEqualTo(sortKeyOf(place));
        }

        @Override
        void change(String key) {
            super.change(key);
            List<Item> items = seek(key);
            long place = place();
            int index = countBefore(items, place);
            boolean present = index < items.size() && items.get(index).place() == place;
            assertThat(table.find(sortKeyOf(place))).isEqualTo(present);
            if (present) {
                edit(items, index, 3);
            }
        }
    }

    private final class ByEntryKey extends Kind {
        private Multimap<String, Long, String> table;

        @Override
        void attach(StateShape values) {
            table = subtask.backend.multimap("by entry key", Types.STRING, StoredType.of(Types.LONG), values);
        }

        @Override
        EntryTable<String, String> table() {
            return table;
        }

        private static int indexOf(List<Item> items, long place) {
            return Collections.binarySearch(items, new Item(place, "", 0), Comparator.comparingLong(Item::place));
        }

        @Override
        void change(String key) {
            List<Item> items = seek(key);
            if (random.nextInt(4) == 0) {
                pass(items, random.nextInt(12));
            } else if (random.nextInt(20) == 0) {
                items.clear();
                table.clear();
            }
            for (int left = some(); left > 0; left--) {
                Item item = item(place());
                int index = indexOf(items, item.place());
                if (random.nextBoolean()) {
                    table.put(item.place(), item.value());
                    items.add(index < 0 ? -index - 1 : index, item);
                    if (index >= 0) {
                        items.remove(index + 1);
                    }
                } else {
                    assertThat(table.find(item.place())).isEqualTo(index >= 0);
                }
                if (indexOf(items, item.place()) >= 0) {
                    edit(items, indexOf(items, item.place()), 3);
                }
            }
        }

        @Override
        void pass(List<Item> items, int removed) {
            Set<Long> unseen = new HashSet<>(items.stream().map(Item::place).toList());
            for (boolean more = table.first(); more; more = table.next()) {
                assertThat(unseen.remove(table.entryKey())).isTrue();
                edit(items, indexOf(items, table.entryKey()), removed);
            }
            assertThat(unseen).isEmpty();
        }
    }
}
