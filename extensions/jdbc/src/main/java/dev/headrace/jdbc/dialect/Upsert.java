package dev.headrace.jdbc.dialect;

import dev.headrace.jdbc.column.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The statement that inserts or updates one row.
 *
 * @param parameters the column that each parameter takes
 */
public record Upsert(String sql, List<Column> parameters) {
    /** The table and the columns to write, from which a dialect makes its statement. */
    public record Target(String table, List<Column> all, List<Column> key) {
        public List<Column> others() {
            return all.stream().filter(column -> !key.contains(column)).toList();
        }

        private String values() {
            return "(%s) VALUES (%s)".formatted(list(all, Column::quoted), list(all, Column::parameter));
        }

        Upsert insert(String ending) {
            return new Upsert("INSERT INTO " + table + " " + values() + " " + ending, all);
        }

        Upsert onConflict() {
            String action = others().isEmpty()
                    ? "NOTHING"
                    : "UPDATE SET " + list(others(), column -> column.quoted() + " = EXCLUDED." + column.quoted());
            return insert("ON CONFLICT (" + list(key, Column::quoted) + ") DO " + action);
        }

        /** Each parameter stands beside its column, from which the database can tell its type. */
        Upsert merge(String hint, String ending) {
            String match = key.stream()
                    .map(column -> "t." + column.quoted() + " = " + column.parameter())
                    .collect(Collectors.joining(" AND "));
            String update = others().isEmpty()
                    ? ""
                    : " WHEN MATCHED THEN UPDATE SET "
                            + list(others(), column -> column.quoted() + " = " + column.parameter());
            List<Column> parameters = new ArrayList<>(key);
            parameters.addAll(others());
            parameters.addAll(all);
            return new Upsert(
                    "MERGE INTO %s%s t USING (VALUES (1)) s (one_row) ON (%s)%s WHEN NOT MATCHED THEN INSERT %s%s"
                            .formatted(table, hint, match, update, values(), ending),
                    parameters);
        }
    }

    static String list(List<Column> columns, Function<Column, String> item) {
        return columns.stream().map(item).collect(Collectors.joining(", "));
    }
}
