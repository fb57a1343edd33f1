package dev.headrace.datastream;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.functions.JoinFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.datastream.rich.RichFunction;
import dev.headrace.datastream.runtime.lookup.JoinKeys;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins each record with the rows that a table holds for its key at the time. Records stay in their subtask and in
 * order, and results carry their timestamps. Each method returns a new description.
 */
public final class LookupJoin<T, R> {
    private final DataStream<T> stream;
    private final LookupTable<R> table;

    LookupJoin(DataStream<T> stream, LookupTable<R> table) {
        this.stream = stream;
        this.table = table;
    }

    /** The key of the stream's records: a value, or a tuple or record of several. A null in it matches nothing. */
    public <K> Where<K> where(KeySelector<T, K> key) {
        return where(key, TypeExtractor.getOutputType(key, KeySelector.class, 1, stream.getType()));
    }

    public <K> Where<K> where(KeySelector<T, K> key, TypeInformation<K> keyType) {
        return new Where<>(key, keyType);
    }

    /** The stream has its key. */
    public final class Where<K> {
        private final KeySelector<T, K> key;
        private final TypeInformation<K> keyType;

        private Where(KeySelector<T, K> key, TypeInformation<K> keyType) {
            this.key = key;
            this.keyType = keyType;
        }

        /** The fields of the table's rows that must equal the key's parts, in their order. They need not be unique. */
        public EqualTo equalTo(String... fields) {
            JoinKeys.check(keyType, table.rowType(), List.of(fields));
            return new EqualTo(this, List.of(fields), null, LookupCache.full(), false);
        }
    }

    /** Both sides have their keys. */
    public final class EqualTo {
        private final Where<?> where;
        private final List<String> fields;
        private final @Nullable FilterFunction<R> filter;
        private final LookupCache cache;
        private final boolean left;

        private EqualTo(
                Where<?> where,
                List<String> fields,
                @Nullable FilterFunction<R> filter,
                LookupCache cache,
                boolean left) {
            this.where = where;
            this.fields = fields;
            this.filter = filter;
            this.cache = cache;
            this.left = left;
        }

        /** Only rows that pass this and any earlier filter are cached and joined. It runs when a row is read. */
        public EqualTo filter(FilterFunction<R> rows) {
            if (rows instanceof RichFunction) {
                throw new InvalidProgramException(
                        "The filter of a lookup join runs outside the subtasks, so it cannot be a rich function.");
            }
            FilterFunction<R> earlier = filter;
            FilterFunction<R> all = earlier == null ? rows : row -> earlier.filter(row) && rows.filter(row);
            return new EqualTo(where, fields, all, cache, left);
        }

        /** In place of {@link LookupCache#full}. */
        public EqualTo cache(LookupCache chosen) {
            return new EqualTo(where, fields, filter, chosen, left);
        }

        /** Keeps a record that has no row, and gives the function null for the row. */
        public EqualTo leftOuter() {
            return new EqualTo(where, fields, filter, cache, true);
        }

        /** The function is called once for each matching row, in no fixed order, and may keep or change the row. */
        public <OUT> SingleOutputStreamOperator<OUT> apply(JoinFunction<T, R, OUT> function) {
            return apply(
                    function,
                    TypeExtractor.getOutputType(function, JoinFunction.class, 2, stream.getType(), table.rowType()));
        }

        public <OUT> SingleOutputStreamOperator<OUT> apply(
                JoinFunction<T, R, OUT> function, TypeInformation<OUT> type) {
            LookupPlan<R> plan = LookupPlan.of(table, where.keyType, fields, filter, cache);
            return stream.transform(
                    "Lookup Join",
                    type,
                    stream.withKeyFor(function, new OperatorPlan.LookupJoin<>(plan, where.key, function, left)));
        }
    }
}
