package dev.headrace.jdbc.dialect;

import dev.headrace.jdbc.column.BytesType;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.column.DecimalType;
import dev.headrace.jdbc.column.FloatType;
import dev.headrace.jdbc.column.TextType;
import dev.headrace.jdbc.column.TimeType;
import dev.headrace.jdbc.column.TimeType.Kind;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What differs between databases. This class itself speaks standard SQL and JDBC. Instances have no state. */
public class Dialect {
    private static final int DIGITS_OF_A_FLOAT = 24;

    /** A column as the driver reports it. */
    public record Reported(String name, int sqlType, String typeName, int precision, int scale, boolean signed) {}

    Dialect() {}

    /** For the name of a product or of a driver. */
    public static Dialect of(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replace(" ", "");
        if (plain.contains("postgresql")) {
            return new PostgreSql();
        } else if (plain.contains("mysql") || plain.contains("mariadb")) {
            return new MySql();
        } else if (plain.contains("sqlite")) {
            return new Sqlite();
        }
        return plain.contains("sqlserver") ? new SqlServer() : new Dialect();
    }

    /** Defaults for the driver. They should make it give up on a silent server after this time, also while it connects. */
    public Map<String, String> driverSettings(Duration time) {
        return Map.of();
    }

    /** The SQL state. Where a database has its own codes, they are brought to those of PostgreSQL, which tell the most. */
    public String stateOf(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        // H2's.
        return switch (state) {
            case "90067" -> "08006";
            case "23506" -> "23503";
            case "23513" -> "23514";
            case "42S02", "42S03", "42S04" -> "42P01";
            default -> state;
        };
    }

    /** The schema in which a name without one is found, which need not be the session's own. */
    public @Nullable String schemaOf(Catalog catalog, String quotedName, String reportedSchema) throws SQLException {
        return reportedSchema.isEmpty() ? catalog.metaData().getConnection().getSchema() : reportedSchema;
    }

    /** {@code element} is the class of the field's elements, if it has any. */
    public ColumnType typeOf(Reported column, @Nullable Class<?> element) {
        long length = column.precision() > 0 ? column.precision() : Long.MAX_VALUE;
        return switch (column.sqlType()) {
            case Types.CHAR, Types.NCHAR -> new TextType(length, true);
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                new TextType(length, false);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                column.typeName().equalsIgnoreCase("uuid")
                        ? ColumnType.OPAQUE
                        : new BytesType(length, column.sqlType() == Types.BINARY && column.precision() > 0);
            case Types.BOOLEAN, Types.BIT -> ColumnType.BOOLEAN;
            case Types.TINYINT -> DecimalType.whole(Byte.SIZE, column.signed());
            case Types.SMALLINT -> DecimalType.whole(Short.SIZE, column.signed());
            case Types.INTEGER -> DecimalType.whole(Integer.SIZE, column.signed());
            case Types.BIGINT -> DecimalType.whole(Long.SIZE, column.signed());
            case Types.NUMERIC, Types.DECIMAL ->
                column.precision() > 0
                                && column.scale() >= 0
                                && !column.typeName().equalsIgnoreCase("decfloat")
                        ? DecimalType.of(column.precision(), column.scale())
                        : ColumnType.OPAQUE;
            case Types.REAL -> new FloatType(true, false);
            case Types.FLOAT -> new FloatType(column.precision() == DIGITS_OF_A_FLOAT, false);
            case Types.DOUBLE -> new FloatType(false, false);
            case Types.DATE -> TimeType.of(Kind.DATE, 0);
            case Types.TIME -> TimeType.of(Kind.TIME, column.scale());
            case Types.TIMESTAMP -> TimeType.of(Kind.DATE_TIME, column.scale());
            case Types.TIMESTAMP_WITH_TIMEZONE -> TimeType.of(Kind.INSTANT, column.scale());
            default -> ColumnType.OPAQUE;
        };
    }

    /** Sets the session up for these columns, and corrects what the driver has reported of them. */
    public List<Column> adopt(Catalog catalog, TableName table, List<Column> columns) throws SQLException {
        return columns;
    }

    public void bind(PreparedStatement statement, int parameter, Column column, @Nullable Object stored)
            throws SQLException {
        if (stored == null) {
            statement.setNull(parameter, column.sqlType());
        } else {
            statement.setObject(parameter, stored);
        }
    }

    /** Those that the database tells of. A primary key may be missing. */
    public List<UniqueIndex> uniqueIndexes(Catalog catalog, TableName table) throws SQLException {
        Map<String, UniqueIndex> found = new LinkedHashMap<>();
        try (ResultSet part =
                catalog.metaData().getIndexInfo(table.catalog(), table.schema(), table.table(), true, true)) {
            while (part.next()) {
                String name = part.getString("INDEX_NAME");
                if (name != null && !part.getBoolean("NON_UNIQUE")) {
                    // An expression has no name, and the empty one keeps the index from fitting any key.
                    found.computeIfAbsent(name, absent -> new UniqueIndex(name, new LinkedHashSet<>(), false, false))
                            .columns()
                            .add(Objects.requireNonNullElse(part.getString("COLUMN_NAME"), ""));
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** The SQL of the table's check constraints, or other text that names their columns, by their names. */
    public Map<String, String> checks(Catalog catalog, TableName table) throws SQLException {
        return byFirst(catalog.query("""
                SELECT c.CONSTRAINT_NAME, c.CHECK_CLAUSE
                FROM INFORMATION_SCHEMA.CHECK_CONSTRAINTS c JOIN INFORMATION_SCHEMA.TABLE_CONSTRAINTS t
                  ON t.CONSTRAINT_SCHEMA = c.CONSTRAINT_SCHEMA AND t.CONSTRAINT_NAME = c.CONSTRAINT_NAME
                WHERE t.TABLE_SCHEMA = ? AND t.TABLE_NAME = ?""", table.owner(), table.table()));
    }

    static Map<String, String> byFirst(List<List<String>> pairs) {
        Map<String, String> map = new HashMap<>();
        pairs.forEach(pair -> map.merge(pair.get(0), pair.get(1), (first, second) -> first + " " + second));
        return map;
    }

    /** Whether the upsert could take a text in this column of the key for one that differs in Java. */
    public boolean mayConfuseTexts(Catalog catalog, Column column) throws SQLException {
        return true;
    }

    /** Whether the statement finds a row through a unique index, and so cannot do without one. */
    public boolean needsUniqueIndex() {
        return false;
    }

    public Upsert upsert(Upsert.Target target, boolean deferrableKey) {
        return target.merge("", "");
    }
}
