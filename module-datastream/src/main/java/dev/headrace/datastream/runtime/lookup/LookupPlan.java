package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.CompositeType;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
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
        implements Serializable {
    public static <R> LookupPlan<R> of(
            LookupTable<R> table,
            TypeInformation<?> keyType,
            List<String> fields,
            @Nullable FilterFunction<R> filter,
            LookupCache cache) {
        return new LookupPlan<>(ThreadLocalRandom.current().nextLong(), table, keyType, fields, filter, cache);
    }

    /** Refuses keys that could never be equal, which would otherwise give a job without results. */
    public static void checkKey(TypeInformation<?> keyType, TypeInformation<?> rowType, List<String> fields) {
        List<TypeInformation<?>> ofStream = KeyForm.ofWhole(keyType).partTypes();
        List<TypeInformation<?>> ofRows = KeyForm.ofFields(rowType, fields).partTypes();
        if (ofStream.size() != ofRows.size()) {
            throw new InvalidProgramException(
                    "The key of a lookup join, %s, has %d parts, but equalTo names %d fields: %s."
                            .formatted(keyType, ofStream.size(), ofRows.size(), fields));
        }
        for (int i = 0; i < ofRows.size(); i++) {
            if (!KeyForm.comparable(ofStream.get(i), ofRows.get(i))) {
                String part = keyType instanceof CompositeType<?> ? "part " + (i + 1) + " of the key" : "the key";
                throw new InvalidProgramException(
                        "In a lookup join, %s is a %s, but the field \"%s\" is a %s. Convert the key in where(...)."
                                .formatted(part, ofStream.get(i), fields.get(i), ofRows.get(i)));
            }
        }
    }

    KeyForm rowKey() {
        return KeyForm.ofFields(table.rowType(), fields);
    }

    /** The key under which the row is cached, or null if it can never be joined. */
    @Nullable
    Object keyIfWanted(KeyForm rowKey, R row) throws Exception {
        return filter == null || filter.filter(row) ? rowKey.keyOf(row) : null;
    }

    long heapLimit(long byDefault) {
        return cache.heapLimit().map(MemorySize::getBytes).orElse(byDefault);
    }
}
