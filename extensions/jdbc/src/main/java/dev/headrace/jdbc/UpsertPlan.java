package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.dialect.TableName;
import dev.headrace.jdbc.dialect.UniqueIndex;
import dev.headrace.jdbc.dialect.Upsert;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How records are written to a table as it is described.
 *
 * @param otherIndexes the unique ones that are not on the key
 * @param isView whether the indexes, which the statement relies on, are hidden behind a view
 * @param readsKeysBack whether the statement alone does not ensure that a record's row has just its key
 * @param orderMatters whether a row may be acceptable only after another has been written
 */
record UpsertPlan<T>(
        DescribedTable<T> table,
        List<Column> key,
        Upsert upsert,
        List<UniqueIndex> otherIndexes,
        boolean isView,
        boolean readsKeysBack,
        boolean orderMatters) {

    /** Refuses a table in which the records could not each have their own row. No fields mean the primary key. */
    static <T> UpsertPlan<T> of(LazyConnection session, DescribedTable<T> table, List<String> keyFields)
            throws SQLException, BadInputException {
        List<Column> key = keyOf(table, keyFields);
        Set<String> keyNames = namesOf(key);
        List<UniqueIndex> indexes = indexesOf(session, table);
        List<UniqueIndex> onKey = indexes.stream()
                .filter(index -> !index.partial() && index.columns().equals(keyNames))
                .toList();
        boolean unproven = onKey.isEmpty() && session.dialect().needsUniqueIndex();
        if (unproven && !isView(session, table.stored())) {
            throw new BadInputException(
                    ("Table %s has no unique index on just the columns %s and all its rows, so a key "
                                    + "could have several rows. Add one, or name the fields of another in withKey(...).")
                            .formatted(table.name(), keyNames));
        }
        Upsert.Target target = new Upsert.Target(table.stored().quoted(), table.columns(), key);
        List<UniqueIndex> others = indexes.stream()
                .filter(index -> !onKey.contains(index))
                .distinct()
                .toList();
        Set<String> updated = namesOf(target.others());
        return new UpsertPlan<>(
                table,
                key,
                session.dialect().upsert(target, onKey.stream().anyMatch(UniqueIndex::deferrable)),
                others,
                unproven,
                unproven || mayConfuseTexts(session, key),
                unproven
                        || others.stream().anyMatch(index -> !Collections.disjoint(index.columns(), updated))
                        || refersToItself(session, table.stored()));
    }

    private static List<Column> keyOf(DescribedTable<?> table, List<String> named) throws BadInputException {
        List<String> fields = named.isEmpty() ? table.primaryKeyFields() : named;
        if (fields.isEmpty()) {
            throw new BadInputException(
                    "Table %s has no primary key among the fields %s. Name the fields of a unique constraint in withKey(...)."
                            .formatted(table.name(), table.binding().names()));
        }
        return fields.stream().map(table::columnOf).distinct().toList();
    }

    private static Set<String> namesOf(List<Column> columns) {
        return new LinkedHashSet<>(columns.stream().map(Column::name).toList());
    }

    private static List<UniqueIndex> indexesOf(LazyConnection session, DescribedTable<?> table) throws SQLException {
        List<UniqueIndex> indexes = new ArrayList<>(session.dialect().uniqueIndexes(session, table.stored()));
        if (!table.primaryKey().isEmpty()) {
            indexes.add(new UniqueIndex("PRIMARY", new LinkedHashSet<>(table.primaryKey()), false, false));
        }
        return indexes;
    }

    private static boolean mayConfuseTexts(LazyConnection session, List<Column> key) throws SQLException {
        for (Column column : key) {
            if (column.holdsText() && session.dialect().mayConfuseTexts(session, column)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isView(LazyConnection session, TableName table) throws SQLException {
        try (ResultSet views =
                session.metaData().getTables(table.catalog(), table.schema(), table.table(), new String[] {"VIEW"})) {
            return names(views, "TABLE_NAME").contains(table.table());
        }
    }

    private static boolean refersToItself(LazyConnection session, TableName table) throws SQLException {
        try (ResultSet keys = session.metaData().getImportedKeys(table.catalog(), table.schema(), table.table())) {
            return names(keys, "PKTABLE_NAME").contains(table.table());
        }
    }

    private static List<String> names(ResultSet rows, String column) throws SQLException {
        List<String> names = new ArrayList<>();
        while (rows.next()) {
            names.add(rows.getString(column));
        }
        return names;
    }
}
