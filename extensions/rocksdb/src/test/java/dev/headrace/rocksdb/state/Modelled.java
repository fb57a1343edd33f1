package dev.headrace.rocksdb.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** State of each structure, short and long, which gets the same random changes as plain collections beside it. */
final class Modelled {
    private static final int KEYS = 6;
    private static final StateShape RECORDS = StateShape.of(Layouts.LIST, StateShape.of(Types.STRING));
    private static final MapStateDescriptor<Integer, String> MAP =
            new MapStateDescriptor<>("map", Types.INT, Types.STRING);

    private final Random random;
    private final Map<Long, String> values = new HashMap<>();
    private final Map<Long, List<String>> lists = new HashMap<>();
    private final Map<Long, Map<Integer, String>> maps = new HashMap<>();
    private final TreeMap<Long, Map<Long, List<String>>> open = new TreeMap<>();
    private final Map<Long, List<String>> fired = new HashMap<>();

    private Handles handles;

    private record Handles(
            KeyedStates<Long> keys, Timeline<Long, List<String>> open, KeyTable<Long, List<String>> fired) {}

    Modelled(long seed) {
        random = new Random(seed);
    }

    /** The functions' state is asked for at its first use, which may be after further restores. */
    void attach(StateBackend backend) throws Exception {
        handles = new Handles(
                backend.keyedStates(Types.LONG),
                backend.timeline("open", Types.LONG, RECORDS),
                backend.table("fired", Types.LONG, RECORDS));
        backend.opened();
    }

    private String text() {
        return "x".repeat(random.nextInt(random.nextInt(20) == 0 ? 1500 : 40)) + random.nextInt(1000);
    }

    private int few() {
        return 1 + random.nextInt(random.nextInt(4) == 0 ? 80 : 3);
    }

    void change(int times) throws Exception {
        for (int i = 0; i < times; i++) {
            long key = random.nextInt(KEYS);
            handles.keys().setKey(key);
            switch (random.nextInt(5)) {
                case 0 -> changeValue(key);
                case 1 -> changeList(lists.computeIfAbsent(key, absent -> new ArrayList<>()));
                case 2 -> changeMap(maps.computeIfAbsent(key, absent -> new HashMap<>()));
                case 3 -> addToWindow(key, random.nextInt(5) - 2);
                default -> changeWindows(key);
            }
        }
    }

    private ValueState<String> value() {
        return handles.keys().getState(new ValueStateDescriptor<>("value", Types.STRING));
    }

    private ListState<String> list() {
        return handles.keys().getListState(new ListStateDescriptor<>("list", Types.STRING));
    }

    private MapState<Integer, String> map() {
        return handles.keys().getMapState(MAP);
    }

    private void changeValue(long key) throws Exception {
        String next = random.nextInt(4) == 0 ? null : text();
        assertThat(value().value()).isEqualTo(values.put(key, next));
        value().update(next);
    }

    private void changeList(List<String> model) throws Exception {
        Iterable<String> before = list().get();
        List<String> expectedBefore = List.copyOf(model);
        if (random.nextInt(6) == 0) {
            model.subList(0, random.nextBoolean() ? model.size() : model.size() / 2)
                    .clear();
            list().update(model);
        }
        for (int left = few(); left > 1; left--) {
            model.add(text());
            list().add(model.get(model.size() - 1));
        }
        assertThat(copyOf(before)).isEqualTo(expectedBefore);
    }

    private static List<String> copyOf(Iterable<String> elements) {
        List<String> copy = new ArrayList<>();
        elements.forEach(copy::add);
        return copy;
    }

    private void changeMap(Map<Integer, String> model) throws Exception {
        switch (random.nextInt(8)) {
            case 0 -> {
                model.clear();
                map().clear();
            }
            case 1 -> changeWhileIterating(model);
            case 2 -> changeEveryMap();
            default -> {
                for (int left = few(); left > 0; left--) {
                    changeEntry(model, random.nextInt(100));
                }
            }
        }
    }

    private void changeEntry(Map<Integer, String> model, int field) throws Exception {
        assertThat(map().contains(field)).isEqualTo(model.containsKey(field));
        assertThat(map().get(field)).isEqualTo(model.get(field));
        if (random.nextInt(4) == 0) {
            model.remove(field);
            map().remove(field);
        } else {
            model.put(field, random.nextInt(10) == 0 ? null : text());
            map().put(field, model.get(field));
        }
    }

    // What is done to an entry depends on it alone, since the order of entries is not specified.
    private void changeWhileIterating(Map<Integer, String> model) throws Exception {
        Map<Integer, String> unseen = new HashMap<>(model);
        int salt = random.nextInt(3);
        for (Iterator<Map.Entry<Integer, String>> entries = map().iterator(); entries.hasNext(); ) {
            Map.Entry<Integer, String> entry = entries.next();
            assertThat(unseen.remove(entry.getKey(), entry.getValue())).isTrue();
            if (entry.getKey() % 3 == salt) {
                model.remove(entry.getKey());
                entries.remove();
            } else {
                model.put(entry.getKey(), entry.getValue() + "!");
                entry.setValue(entry.getValue() + "!");
            }
        }
        assertThat(unseen).isEmpty();
    }

    private void changeEveryMap() throws Exception {
        List<Long> visited = new ArrayList<>();
        maps.values().removeIf(Map::isEmpty);
        handles.keys().forEachKey(MAP, (key, state) -> {
            visited.add(key);
            int field = maps.get(key).keySet().iterator().next();
            maps.get(key).put(field, "visited");
            state.put(field, "visited");
        });
        assertThat(visited).containsExactlyInAnyOrderElementsOf(maps.keySet());
    }

    private void addToWindow(long key, long time) {
        KeyTable<Long, List<String>> table = handles.open().at(time);
        for (int left = few(); left > 0; left--) {
            String record = text();
            open.computeIfAbsent(time, absent -> new HashMap<>())
                    .computeIfAbsent(key, absent -> new ArrayList<>())
                    .add(record);
            List<String> found = table.seek(key);
            List<String> records = found == null ? new ArrayList<>() : found;
            records.add(record);
            // Another table is used between a seek and its set.
            handles.fired().seek(key);
            table.set(records);
        }
    }

    private void changeWindows(long key) throws Exception {
        assertThat(handles.open().earliest()).isEqualTo(open.isEmpty() ? Long.MAX_VALUE : open.firstKey());
        int choice = random.nextInt(10);
        if (choice == 0 && !open.isEmpty()) {
            handles.open().drop(open.pollLastEntry().getKey());
        } else if (choice == 1 && !open.isEmpty()) {
            fired.putAll(open.pollFirstEntry().getValue());
            handles.open().takeEarliest().forEach((each, records) -> {
                handles.fired().seek(each);
                handles.fired().set(records);
            });
        } else if (choice == 2) {
            fired.values().forEach(Modelled::evictShort);
            fired.remove(key);
            handles.fired().rewrite((each, records) -> each == key ? null : evictShort(records));
        }
    }

    private static List<String> evictShort(List<String> records) {
        records.removeIf(record -> record.length() < 10);
        return records;
    }

    void assertAllEqual() throws Exception {
        for (long key = 0; key < KEYS; key++) {
            handles.keys().setKey(key);
            assertThat(value().value()).isEqualTo(values.get(key));
            assertThat(copyOf(list().get())).isEqualTo(lists.getOrDefault(key, List.of()));
            Map<Integer, String> entries = new HashMap<>();
            map().entries().forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
            assertThat(entries).isEqualTo(maps.getOrDefault(key, Map.of()));
            assertThat(map().isEmpty()).isEqualTo(entries.isEmpty());
        }
        for (Map.Entry<Long, Map<Long, List<String>>> window : open.entrySet()) {
            assertThat(contentsOf(handles.open().find(window.getKey()))).isEqualTo(window.getValue());
        }
        assertThat(contentsOf(handles.fired())).isEqualTo(fired);
        assertThat(handles.fired().isEmpty()).isEqualTo(fired.isEmpty());
    }

    private static Map<Long, List<String>> contentsOf(KeyTable<Long, List<String>> table) throws Exception {
        Map<Long, List<String>> contents = new HashMap<>();
        table.forEach(
                (key, records) -> assertThat(contents.put(key, copyOf(records))).isNull());
        return contents;
    }
}
