package dev.headrace.rocksdb.lookup;

import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A table in memory, with a change log that a test can let expire. */
final class LoggedTable {
    public record Item(String shop, int id, Long group, String label) {}

    private record Change(String shop, int id, Item item) {}

    private final Map<String, Item> items = new TreeMap<>();
    private final List<Change> log = new ArrayList<>();
    private int expiredBefore;
    private int loads;
    private int polls;
    private int failuresAhead;

    synchronized void put(Item item) {
        items.put(item.shop() + "/" + item.id(), item);
        log.add(new Change(item.shop(), item.id(), item));
    }

    synchronized void delete(String shop, int id) {
        items.remove(shop + "/" + id);
        log.add(new Change(shop, id, null));
    }

    synchronized void expireLog() {
        log.add(null);
        expiredBefore = log.size();
    }

    synchronized void failNext(int reads) {
        failuresAhead = reads;
    }

    synchronized List<Item> items() {
        return List.copyOf(items.values());
    }

    synchronized int loads() {
        return loads;
    }

    /** A refresh that begins now ends before the next one begins. */
    synchronized void awaitRefresh() throws InterruptedException {
        for (int until = polls + 2; polls < until; ) {
            wait();
        }
    }

    LookupTable<Item> table() {
        return new View(SharedHandle.of(this));
    }

    private void failIfDue() throws IOException {
        if (failuresAhead > 0) {
            failuresAhead--;
            throw new IOException("The table is away.");
        }
    }

    private record View(SharedHandle<LoggedTable> data) implements LookupTable<Item> {
        @Override
        public TypeInformation<Item> rowType() {
            return TypeInformation.of(Item.class);
        }

        @Override
        public Duration refreshInterval() {
            return Duration.ofMillis(1);
        }

        @Override
        public LookupReader<Item> open() {
            return data.get().new Reader();
        }
    }

    private final class Reader implements LookupReader<Item> {
        private int place;

        @Override
        public List<String> primaryKey() {
            return List.of("shop", "id");
        }

        @Override
        public void readAll(Rows<Item> rows) throws Exception {
            synchronized (LoggedTable.this) {
                failIfDue();
                loads++;
                place = log.size();
                find(List.of(), List.of(), rows);
            }
        }

        @Override
        public boolean readChanges(Changes<Item> changes) throws Exception {
            List<Change> news;
            synchronized (LoggedTable.this) {
                failIfDue();
                polls++;
                LoggedTable.this.notifyAll();
                if (place < expiredBefore) {
                    return false;
                }
                news = List.copyOf(log.subList(place, log.size()));
                place = log.size();
            }
            for (Change change : news) {
                if (change.item() == null) {
                    changes.delete(List.of(change.shop(), change.id()));
                } else {
                    changes.put(change.item());
                }
            }
            return true;
        }

        @Override
        public void find(List<String> fields, List<Object> values, Rows<Item> rows) throws Exception {
            for (Item item : items()) {
                rows.put(item);
            }
        }
    }
}
