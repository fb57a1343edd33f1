package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.spi.backend.ByteStoreFactory;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.memory.MemoryManager;
import dev.headrace.types.TypeSerializer;
import java.util.ServiceLoader;

/** Makes the empty stores of one full cache. */
@FunctionalInterface
interface RowStores<R> {
    RowStore<R> create(boolean uniqueKeys) throws Exception;

    /** Called on the task's thread. The result does not use the context. */
    static <R> RowStores<R> of(LookupPlan<R> plan, LookupCache.Place place, OperatorContext<?> context) {
        TypeSerializer<R> serializer = context.serializer(plan.table().rowType());
        Weigher<R> weigher = new Weigher<>(plan.table().rowType(), serializer);
        ByteStoreFactory disk = place == LookupCache.Place.HEAP
                ? null
                : ServiceLoader.load(ByteStoreFactory.class).findFirst().orElse(null);
        if (disk != null) {
            ExecutionConfig config = context.config();
            MemoryManager memory = context.memory();
            long hotBytes = plan.heapLimit(BoundedCache.SHARE);
            return unique -> new StoredRows<>(disk.create(config, memory), unique, serializer, weigher, hotBytes);
        }
        if (place == LookupCache.Place.ROCKSDB) {
            throw new InvalidProgramException(
                    "LookupCache.rocksDb() needs dev.headrace:headrace-rocksdb; add that dependency.");
        }
        // A third, since there are two copies during a reload.
        long limit = plan.heapLimit(Runtime.getRuntime().maxMemory() / 3);
        return unique -> new HeapRows<>(serializer, weigher, limit);
    }
}
