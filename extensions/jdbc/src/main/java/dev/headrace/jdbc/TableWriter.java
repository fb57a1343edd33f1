package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.Exactness;
import dev.headrace.jdbc.column.Misfit;
import dev.headrace.types.TypeInformation;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes records in their order, and singles out those that the table cannot hold. It owns its session. */
final class TableWriter<T> implements Closeable {
    // The time-out holds for each round, so that a large batch on a slow line is not taken for silence.
    private static final int ROWS_PER_ROUND = 250;

    private final LazyConnection session;
    private final Describer<T> describer;
    private final List<String> keyFields;
    private final Exactness exactness;
    private UpsertPlan<T> plan;
    private KeyCheck keyCheck;
    // Made at the first refusal.
    private @Nullable Refusals refusals;

    /** Takes a record that has not been written. */
    @FunctionalInterface
    interface Rejected<T> {
        void accept(T record, Flaw flaw) throws IOException;
    }

    TableWriter(JdbcDatabase database, String name, TypeInformation<T> type, List<String> key, Exactness exactness)
            throws IOException {
        session = new LazyConnection(database, name);
        describer = new Describer<>(session, name, type);
        this.exactness = exactness;
        plan = session.call(connection -> planFor(describer.current(connection), key));
        keyFields = plan.key().stream().map(Column::name).toList();
        keyCheck = new KeyCheck(session, plan);
    }

    private UpsertPlan<T> planFor(DescribedTable<T> table, List<String> key) throws SQLException, BadInputException {
        UpsertPlan<T> fresh = UpsertPlan.of(session, table, key);
        // Some databases find a fault in the statement already now.
        session.once(fresh.upsert().sql()).close();
        return fresh;
    }

    UpsertPlan<T> plan() {
        return plan;
    }

    /** In one transaction if all records fit. Otherwise the halves are written in turn, and so on down to single ones. */
    void write(List<T> records, Rejected<T> rejected) throws IOException {
        if (transact(records).isPresent()) {
            describer.doubt();
            divide(records, rejected);
        }
    }

    /** A single record gets a second try, since the table may have been altered, or another writer been in its way. */
    private void divide(List<T> refused, Rejected<T> rejected) throws IOException {
        int half = refused.size() / 2;
        for (List<T> part : List.of(refused.subList(0, half), refused.subList(half, refused.size()))) {
            Optional<Flaw> flaw = part.isEmpty() ? Optional.empty() : transact(part);
            if (flaw.isPresent() && part.size() > 1) {
                divide(part, rejected);
            } else if (flaw.isPresent()) {
                rejected.accept(part.get(0), flaw.get());
            }
        }
    }

    /** Writes all the records, or none and says what is wrong with one of them. */
    @SuppressWarnings("ReferenceEquality")
    private Optional<Flaw> transact(List<T> records) throws IOException {
        return session.call(connection -> {
            DescribedTable<T> table = describer.current(connection);
            if (table != plan.table()) {
                plan = planFor(table, keyFields);
                keyCheck = new KeyCheck(session, plan);
                refusals = null;
            }
            List<@Nullable Object[]> rows = new ArrayList<>(records.size());
            Optional<Flaw> misfit = convert(records, rows);
            return misfit.isPresent() ? misfit : commit(connection, rows);
        });
    }

    private Optional<Flaw> convert(List<T> records, List<@Nullable Object[]> rows) {
        List<Column> columns = plan.table().columns();
        boolean[] inKey = new boolean[columns.size()];
        plan.key().forEach(column -> inKey[columns.indexOf(column)] = true);
        for (T record : records) {
            @Nullable Object[] row = new Object[columns.size()];
            for (int field = 0; field < row.length; field++) {
                Column column = columns.get(field);
                Object value = plan.table().binding().get(record, field);
                if (value == null && inKey[field]) {
                    return Optional.of(
                            Flaw.in(List.of(column.name()), "the key is null, so there is no row to update"));
                }
                try {
                    row[field] = column.toStored(value, inKey[field] ? Exactness.WHOLE : exactness);
                } catch (Misfit e) {
                    return Optional.of(Flaw.in(List.of(column.name()), "the value " + e.getMessage()));
                }
            }
            rows.add(row);
        }
        return Optional.empty();
    }

    private Optional<Flaw> commit(Connection connection, List<@Nullable Object[]> rows) throws SQLException {
        connection.setAutoCommit(false);
        try {
            send(rows);
            Optional<Flaw> flaw = plan.readsKeysBack() ? keyCheck.flawIn(rows, true) : Optional.empty();
            if (flaw.isPresent()) {
                connection.rollback();
            } else {
                connection.commit();
            }
            return flaw;
        } catch (SQLException e) {
            Trouble trouble = session.troubleOf(e);
            if (!trouble.refusesValues()) {
                throw e;
            }
            connection.rollback();
            session.forgetStatements();
            connection.setAutoCommit(true);
            if (trouble.isCollision() && rows.size() == 1) {
                Optional<Flaw> byCollation = keyCheck.flawIn(rows, false);
                if (byCollation.isPresent()) {
                    return byCollation;
                }
            }
            if (refusals == null) {
                refusals = new Refusals(session, plan);
            }
            return Optional.of(refusals.explain(trouble));
        }
    }

    private void send(List<@Nullable Object[]> rows) throws SQLException {
        List<Column> parameters = plan.upsert().parameters();
        int[] fields =
                parameters.stream().mapToInt(plan.table().columns()::indexOf).toArray();
        for (int start = 0; start < rows.size(); start += ROWS_PER_ROUND) {
            PreparedStatement statement = session.prepared(plan.upsert().sql());
            for (@Nullable Object[] row : rows.subList(start, Math.min(rows.size(), start + ROWS_PER_ROUND))) {
                for (int i = 0; i < fields.length; i++) {
                    session.dialect().bind(statement, i + 1, parameters.get(i), row[fields[i]]);
                }
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
