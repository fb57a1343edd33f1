package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.functions.JoinFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Joins each record with the cached rows of its key. It has no state: after a restart the cache is loaded again. */
public class LookupJoinOperator<IN, R, OUT> extends Operator<IN, OUT> {
    private final LookupPlan<R> plan;
    private final KeySelector<IN, ?> selector;
    private final JoinFunction<IN, R, OUT> function;
    private final boolean left;
    private final KeyForm form;
    private final TypeSerializer<R> serializer;
    private @Nullable Matches matches;

    LookupJoinOperator(
            OperatorContext<OUT> context,
            LookupPlan<R> plan,
            KeySelector<IN, ?> selector,
            JoinFunction<IN, R, OUT> function,
            boolean left) {
        super(context);
        this.plan = plan;
        this.selector = selector;
        this.function = context.manage(function);
        this.left = left;
        form = KeyForm.ofWhole(plan.keyType());
        serializer = context.serializer(plan.table().rowType());
    }

    @Override
    public void open() throws Exception {
        matches = plan.cache() instanceof LookupCache.Partial partial
                ? new PartialCache<>(plan, partial, context)
                : FullCache.open(plan, (LookupCache.Full) plan.cache(), context);
        for (String field : matches.paddedFields()) {
            if (plan.fields().contains(field)) {
                form.ignorePaddingOf(plan.fields().indexOf(field));
            }
        }
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // Records come after opening, and a left join's function expects null.
    protected void process(IN value, long timestamp) throws Exception {
        Object streamKey = selector.getKey(value);
        Object key = form.keyOf(streamKey);
        Object[] rows = key == null ? Matches.NONE : matches.of(key, streamKey);
        if (left && rows.length == 0) {
            output.collect(function.join(value, null), timestamp);
        }
        for (Object row : rows) {
            output.collect(function.join(value, serializer.copy((R) row)), timestamp);
        }
    }

    @Override
    public void close() throws IOException {
        if (matches != null) {
            matches.close();
        }
    }
}
