package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One subtask's reader, in front of which stand the recent answers of all subtasks. <b>Thread:</b> the task's. */
final class PartialCache<R> implements Matches {
    private final LookupPlan<R> plan;
    private final long ttl;
    private final long missTtl;
    private final KeyForm streamForm;
    private final KeyForm rowForm;
    private final TypeSerializer<R> serializer;
    private final Weigher<R> weigher;
    private final LookupReader<R> reader;
    private final SharedCaches.Lease<BoundedCache> lease;

    PartialCache(LookupPlan<R> plan, LookupCache.Partial settings, OperatorContext<?> context) throws Exception {
        this.plan = plan;
        ttl = TimeUnit.NANOSECONDS.convert(settings.ttl());
        missTtl = TimeUnit.NANOSECONDS.convert(settings.missTtl());
        streamForm = KeyForm.ofWhole(plan.keyType());
        rowForm = JoinKeys.ofRows(plan);
        serializer = context.serializer(plan.table().rowType());
        weigher = new Weigher<>(plan.table().rowType(), serializer);
        reader = plan.table().open();
        lease = SharedCaches.lease(
                context.jobInfo().getJobId(), plan, () -> new BoundedCache(plan.heapLimit(BoundedCache.SHARE)));
    }

    @Override
    public Object[] of(Object key, Object streamKey) throws Exception {
        BoundedCache.Entry entry = lease.cache.get(key);
        long now = System.nanoTime();
        if (entry != null && now - entry.readAt < (entry.rows.length == 0 ? missTtl : ttl)) {
            return entry.rows;
        }
        return find(key, streamKey, now);
    }

    private Object[] find(Object key, Object streamKey, long now) throws Exception {
        List<R> found = new ArrayList<>();
        // Compared again, so that a database's collation or padding cannot make this cache differ from a full one.
        reader.find(plan.fields(), streamForm.partsFor(rowForm, streamKey), row -> {
            if (key.equals(JoinKeys.ifWanted(plan, rowForm, row))) {
                found.add(serializer.copy(row));
            }
        });
        Object[] rows = found.toArray();
        if ((rows.length == 0 ? missTtl : ttl) > 0) {
            long weight = 0;
            for (R row : found) {
                weight += weigher.of(row);
            }
            lease.cache.put(new BoundedCache.Entry(key, rows, weight, now));
        }
        return rows;
    }

    @Override
    public List<String> paddedFields() {
        return reader.paddedFields();
    }

    @Override
    public void close() throws IOException {
        try (lease) {
            reader.close();
        }
    }
}
