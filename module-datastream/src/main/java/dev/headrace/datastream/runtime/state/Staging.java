package dev.headrace.datastream.runtime.state;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Restored entries, sorted into the regions of the table that they are for. Filling a large table in random order costs
 * a cache miss for each entry, and makes the collector scan a card of the array for each.
 */
final class Staging {
    static final int REGION_BITS = 8;

    /** Gives the table's current key a staged value, beside what it has. */
    @FunctionalInterface
    interface Placer {
        Object merged(@Nullable Object present, Object staged);
    }

    private final @Nullable Region[] regions = new Region[1 << REGION_BITS];
    private int size;

    void add(int index, long tag, @Nullable Object key, Object value) {
        Region region = regions[index];
        if (region == null) {
            region = new Region();
            regions[index] = region;
        }
        region.add(tag, key, value);
        size++;
    }

    void moveTo(HeapTable<?, Object> table, Placer placer) {
        // A table that grew on the way would have all its entries so far in one corner.
        table.makeRoomFor(table.size() + (table.isEmpty() ? size : newKeysFor(table)));
        for (int index = 0; index < regions.length; index++) {
            Region region = regions[index];
            regions[index] = null;
            for (int i = 0; region != null && i < region.size; i++) {
                Object present = table.seekStaged(region.tags[i], region.objects[2 * i]);
                table.set(placer.merged(present, requireNonNull(region.objects[2 * i + 1])));
            }
        }
    }

    private int newKeysFor(HeapTable<?, Object> table) {
        int count = 0;
        for (Region region : regions) {
            for (int i = 0; region != null && i < region.size; i++) {
                count += table.seekStaged(region.tags[i], region.objects[2 * i]) == null ? 1 : 0;
            }
        }
        return count;
    }

    private static final class Region {
        long[] tags = new long[8];
        // Each entry's key, then its value.
        @Nullable
        Object[] objects = new Object[16];

        int size;

        void add(long tag, @Nullable Object key, Object value) {
            if (size == tags.length) {
                tags = Arrays.copyOf(tags, 2 * size);
                objects = Arrays.copyOf(objects, 4 * size);
            }
            tags[size] = tag;
            objects[2 * size] = key;
            objects[2 * size + 1] = value;
            size++;
        }
    }
}
