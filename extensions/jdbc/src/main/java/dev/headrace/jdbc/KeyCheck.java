package dev.headrace.jdbc;

import dev.headrace.jdbc.column.Column;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of written rows back before they are committed. A collation may take "US" for "us", "e" for "é" or "a"
 * for "a ", and then one key's record has overwritten the row of another.
 */
final class KeyCheck {
    // A power of two, and the sizes below it too, so that few statements serve for batches of any size.
    private static final int MOST_KEYS_PER_QUERY = 64;

    private final LazyConnection session;
    private final UpsertPlan<?> plan;
    private final List<Column> texts;
    private final String[] queries = new String[MOST_KEYS_PER_QUERY + 1];

    KeyCheck(LazyConnection session, UpsertPlan<?> plan) {
        this.session = session;
        this.plan = plan;
        texts = plan.key().stream().filter(Column::holdsText).toList();
        String selected = texts.stream().map(column -> ", " + column.selected()).collect(Collectors.joining());
        String from = " FROM " + plan.table().stored().quoted() + " WHERE " + DescribedTable.equalTo(plan.key());
        StringJoiner union = new StringJoiner(" UNION ALL ");
        for (int size = 1; size <= MOST_KEYS_PER_QUERY; size++) {
            union.add("SELECT " + (size - 1) + selected + from);
            queries[size] = Integer.bitCount(size) == 1 ? union.toString() : "";
        }
    }

    /**
     * What is wrong with one of the rows.
     *
     * @param rows stored values, in the order of the fields
     * @param written whether each must be in the table by now
     */
    Optional<Flaw> flawIn(List<@Nullable Object[]> rows, boolean written) throws SQLException {
        for (int done = 0, size; done < rows.size(); done += size) {
            size = Math.min(MOST_KEYS_PER_QUERY, Integer.highestOneBit(rows.size() - done));
            Optional<Flaw> flaw = query(rows.subList(done, done + size), written);
            if (flaw.isPresent()) {
                return flaw;
            }
        }
        return Optional.empty();
    }

    private Optional<Flaw> query(List<@Nullable Object[]> rows, boolean written) throws SQLException {
        List<Column> columns = plan.table().columns();
        int[] keyFields = plan.key().stream().mapToInt(columns::indexOf).toArray();
        int[] textFields = texts.stream().mapToInt(columns::indexOf).toArray();
        PreparedStatement select = session.prepared(queries[rows.size()]);
        int parameter = 1;
        for (@Nullable Object[] row : rows) {
            for (int field : keyFields) {
                session.dialect().bind(select, parameter++, columns.get(field), row[field]);
            }
        }
        boolean[] found = new boolean[rows.size()];
        int count = 0;
        try (ResultSet result = select.executeQuery()) {
            for (; result.next(); count++) {
                int row = result.getInt(1);
                if (found[row]) {
                    return Optional.of(
                            in(plan.key(), "the key would have a second row. Add a unique index on its columns"));
                }
                found[row] = true;
                for (int i = 0; i < textFields.length; i++) {
                    Object stored = texts.get(i).type().read(result, i + 2, String.class);
                    if (!Objects.equals(stored, rows.get(row)[textFields[i]])) {
                        return Optional.of(collision(List.of(texts.get(i))));
                    }
                }
            }
        }
        // An index with a collation of its own has found a row that the column's does not. A view may just hide the
        // row.
        return written && count < rows.size() && !plan.isView() ? Optional.of(collision(texts)) : Optional.empty();
    }

    private static Flaw collision(List<Column> columns) {
        return in(
                columns,
                "the record would overwrite the row of another key, since the collation overlooks a difference between "
                        + "them, such as letter case, accents or spaces at the end. Give the column a binary collation "
                        + "without padding, or bring the keys to one spelling");
    }

    private static Flaw in(List<Column> columns, String cause) {
        return Flaw.in(columns.stream().map(Column::name).toList(), cause);
    }
}
