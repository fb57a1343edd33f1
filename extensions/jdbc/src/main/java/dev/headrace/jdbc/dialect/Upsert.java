package dev.headrace.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The statement that inserts or updates one row, in a database's own dialect.
 *
 * @param parameters the field that each parameter takes
 */
record Upsert(String sql, List<Integer> parameters) {
    static Upsert of(DescribedTable<?> table, List<Integer> key) {
        List<Integer> all = IntStream.range(0, table.columns().size()).boxed().toList();
        List<Integer> others =
                all.stream().filter(field -> !key.contains(field)).toList();
        String values = "(%s) VALUES (%s)".formatted(list(table, all, name -> name), list(table, all, name -> "?"));
        String insert = "INSERT INTO " + table.quotedName() + " " + values;
        return switch (table.product()) {
            case "PostgreSQL", "SQLite" -> {
                String action = others.isEmpty()
                        ? "NOTHING"
                        : "UPDATE SET " + list(table, others, name -> name + " = EXCLUDED." + name);
                yield new Upsert(insert + " ON CONFLICT (" + list(table, key, name -> name) + ") DO " + action, all);
            }
            case "MySQL", "MariaDB" -> {
                String updates = list(table, others.isEmpty() ? key : others, name -> name + " = VALUES(" + name + ")");
                yield new Upsert(insert + " ON DUPLICATE KEY UPDATE " + updates, all);
            }
            default -> merge(table, key, others, all, values);
        };
    }

    /** Standard SQL. Each parameter stands beside its column, from which the database can tell its type. */
    private static Upsert merge(
            DescribedTable<?> table, List<Integer> key, List<Integer> others, List<Integer> all, String values) {
        String match = key.stream()
                .map(field -> "t." + table.columns().get(field) + " = ?")
                .collect(Collectors.joining(" AND "));
        String update =
                others.isEmpty() ? "" : " WHEN MATCHED THEN UPDATE SET " + list(table, others, name -> name + " = ?");
        List<Integer> parameters = new ArrayList<>(key);
        parameters.addAll(others);
        parameters.addAll(all);
        return new Upsert(
                "MERGE INTO %s t USING (VALUES (1)) s (one_row) ON (%s)%s WHEN NOT MATCHED THEN INSERT %s"
                        .formatted(table.quotedName(), match, update, values),
                parameters);
    }

    private static String list(DescribedTable<?> table, List<Integer> fields, UnaryOperator<String> item) {
        return fields.stream().map(table.columns()::get).map(item).collect(Collectors.joining(", "));
    }
}
