package dev.headrace.datastream.runtime.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BoundedCacheTest {
    private static void put(BoundedCache cache, long key, long weight) {
        cache.put(new BoundedCache.Entry(key, Matches.NONE, weight, 0));
    }

    @Test
    void cachesWithoutALimitOfTheirOwnShareOne() {
        try (BoundedCache first = new BoundedCache(BoundedCache.SHARE)) {
            put(first, 1, 0);
            long alone = first.limit();
            put(first, 1, alone * 2 / 3);
            BoundedCache second = new BoundedCache(BoundedCache.SHARE);
            try (second) {
                assertThat(first.limit()).isEqualTo(alone);

                put(second, 1, 0);
                put(first, 2, 0);

                assertThat(first.limit()).isEqualTo(alone / 2);
                assertThat(first.get(1L)).isNull();
                assertThat(first.get(2L)).isNotNull();
            }
            // As a reader may, whose store was replaced under it.
            put(second, 2, 0);
            assertThat(first.limit()).isEqualTo(alone);
        }
    }
}
