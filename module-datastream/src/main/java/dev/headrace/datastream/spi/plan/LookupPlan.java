package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The table's side of a lookup join.
 *
 * @param id the same in all copies of one join, wherever they run, so that they find their shared cache
 * @param keyType the type of the stream's key
 * @param fields the fields of a row that the key is compared with
 */
public record LookupPlan<R>(
        long id,
        LookupTable<R> table,
        TypeInformation<?> keyType,
        List<String> fields,
        @Nullable FilterFunction<R> filter,
        LookupCache cache)
        implements PlanPart {
    public static <R> LookupPlan<R> of(
            LookupTable<R> table,
            TypeInformation<?> keyType,
            List<String> fields,
            @Nullable FilterFunction<R> filter,
            LookupCache cache) {
        return new LookupPlan<>(ThreadLocalRandom.current().nextLong(), table, keyType, fields, filter, cache);
    }

    public long heapLimit(long byDefault) {
        return cache.heapLimit().map(MemorySize::getBytes).orElse(byDefault);
    }

    @Override
    public List<@Nullable Object> parts() {
        return Arrays.asList(table, keyType, fields, filter, cache);
    }
}
