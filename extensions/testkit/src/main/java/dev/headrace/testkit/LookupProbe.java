package dev.headrace.testkit;

import dev.headrace.datastream.LookupJoin;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/** A running lookup join that a test asks for one key at a time, while it changes the table. For one thread. */
public final class LookupProbe<K, R> implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 60;

    // Each question is followed by one that is marked, and whose answer ends the first one's rows.
    private final PushSource<Tuple2<Boolean, K>> questions;
    private final CloseableIterator<Tuple2<Boolean, R>> answers;

    /** {@code settings} names the table's fields, and adds whatever else the join needs. */
    public LookupProbe(
            LookupTable<R> table,
            TypeInformation<K> keyType,
            Function<LookupJoin<Tuple2<Boolean, K>, R>.Where<K>, LookupJoin<Tuple2<Boolean, K>, R>.EqualTo> settings)
            throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        TypeInformation<Tuple2<Boolean, K>> questionType = Types.TUPLE(Types.BOOLEAN, keyType);
        TypeInformation<Tuple2<Boolean, R>> answerType = Types.TUPLE(Types.BOOLEAN, table.rowType());
        questions = new PushSource<>(questionType);
        answers = settings.apply(env.fromSource(questions, WatermarkStrategy.noWatermarks(), "Keys")
                        .lookupJoin(table)
                        .where(question -> question.f1, keyType))
                .leftOuter()
                .apply((question, row) -> Tuple2.of(question.f0, row), answerType)
                .executeAndCollect();
    }

    public static <K, R> LookupProbe<K, R> of(
            LookupTable<R> table, Class<K> keyType, LookupCache cache, String... fields) throws Exception {
        return new LookupProbe<>(
                table, TypeInformation.of(keyType), join -> join.equalTo(fields).cache(cache));
    }

    /** The rows that the join has for the key now. Throws the job's failure, if it has failed. */
    @SuppressWarnings("NullAway") // A null key matches nothing.
    public List<R> rowsOf(K key) throws InterruptedException {
        try {
            questions.push(Tuple2.of(false, key));
            questions.push(Tuple2.of(true, null));
        } catch (IllegalStateException ended) {
            answers.forEachRemaining(answer -> {});
            throw ended;
        }
        List<R> rows = new ArrayList<>();
        for (Tuple2<Boolean, R> answer = answers.next(); !answer.f0; answer = answers.next()) {
            if (answer.f1 != null) {
                rows.add(answer.f1);
            }
        }
        return rows;
    }

    /** Asks until the key's rows meet the condition, and throws an {@link AssertionError} after a minute. */
    public void await(K key, Predicate<List<R>> condition) throws InterruptedException {
        long start = System.nanoTime();
        for (List<R> rows = rowsOf(key); !condition.test(rows); rows = rowsOf(key)) {
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                throw new AssertionError("The rows of the key " + key + " are still " + rows + ".");
            }
            Thread.sleep(1);
        }
    }

    /** Asks until the key has exactly these rows, in any order. */
    public void awaitRows(K key, List<R> expected) throws InterruptedException {
        await(key, rows -> {
            List<R> unmatched = new ArrayList<>(rows);
            expected.forEach(unmatched::remove);
            return rows.size() == expected.size() && unmatched.isEmpty();
        });
    }

    @Override
    public void close() {
        answers.close();
    }
}
