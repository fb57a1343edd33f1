package dev.headrace.jdbc.dialect;

import dev.headrace.jdbc.column.BytesType;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.column.DecimalType;
import dev.headrace.jdbc.column.Exactness;
import dev.headrace.jdbc.column.FieldValues;
import dev.headrace.jdbc.column.FloatType;
import dev.headrace.jdbc.column.Misfit;
import dev.headrace.jdbc.column.TextType;
import dev.headrace.jdbc.column.TimeType;
import dev.headrace.jdbc.column.TimeType.Kind;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** MySQL and MariaDB, through the driver of either. */
final class MySql extends Dialect {
    // Otherwise the server cuts what does not fit, and takes the key 0 as a call for a new one.
    private static final String BE_STRICT = """
            SET sql_mode = CONCAT_WS(',', 'STRICT_ALL_TABLES', 'NO_AUTO_VALUE_ON_ZERO',
              NULLIF(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', 'STRICT_ALL_TABLES'), '')),
              @headrace_zone = COALESCE(@headrace_zone, @@time_zone)""";
    // A TIMESTAMP comes and goes as a local time of the session, which is ambiguous where clocks are set back. So the
    // session is held to the offset that its zone has now. UTC would do too, but shift NOW() in defaults and triggers.
    private static final String PIN_OFFSET = """
            SET time_zone = REPLACE(TIME_FORMAT(
              TIMEDIFF(CONVERT_TZ(UTC_TIMESTAMP(), '+00:00', @headrace_zone), UTC_TIMESTAMP()), '+%H:%i'), '-+', '-')""";
    private static final String OFFSET = "INTERVAL TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), NOW()) SECOND";
    private static final String SAME_BYTES = "CAST(%s AS BINARY) = CAST(VALUES(%1$s) AS BINARY)";

    @Override
    public Map<String, String> driverSettings(Duration time) {
        return Map.of("socketTimeout", Long.toString(time.toMillis()), "rewriteBatchedStatements", "true");
    }

    @Override
    public String stateOf(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 1040, 1203, 1226 -> "53300";
            case 1205, 1412 -> "55P03";
            case 1053, 1317, 1927 -> "57P01";
            case 1290, 1836 -> "25006";
            case 1049 -> "3D000";
            // The message of a syntax error quotes the statement, into which the driver has written the values.
            case 1064 -> "HY000";
            case 1048, 1364 -> "23502";
            case 1062 -> "23505";
            case 1451, 1452 -> "23503";
            case 3819, 4025, 1526 -> "23514";
            case 1118, 1153 -> "54000";
            case 1264 -> "22003";
            case 1292 -> "22007";
            case 1265, 1367, 3140 -> "22P02";
            case 1267, 1270, 1366, 3854, 3988 -> "22021";
            case 1369 -> "44000";
            default ->
                failure.getClass().getSimpleName().equals("PacketTooBigException") ? "54000" : super.stateOf(failure);
        };
    }

    /** The drivers' reports depend on their settings and on the connection's character set, so the server is asked. */
    @Override
    public List<Column> adopt(Catalog catalog, TableName table, List<Column> columns) throws SQLException {
        catalog.query(BE_STRICT);
        Map<String, Declared> declared = new HashMap<>();
        for (List<String> row : catalog.query("""
                SELECT COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0),
                  COALESCE(NUMERIC_SCALE, DATETIME_PRECISION, -1)
                FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?""", table.owner(), table.table())) {
            declared.put(
                    row.get(0),
                    new Declared(row.get(1), row.get(2), Long.parseLong(row.get(3)), Integer.parseInt(row.get(4))));
        }
        boolean pinned = columns.stream()
                .anyMatch(column -> FieldValues.isInstant(column.field())
                        && column.typeName().equalsIgnoreCase("timestamp"));
        catalog.query(pinned ? PIN_OFFSET : "SET time_zone = @headrace_zone");
        List<Column> adopted = new ArrayList<>();
        for (Column column : columns) {
            Declared found = declared.get(column.name());
            adopted.add(found == null ? column : found.adopt(column, pinned));
        }
        return adopted;
    }

    /** @param scale -1 if there is none */
    private record Declared(String type, String whole, long size, int scale) {
        Column adopt(Column column, boolean pinned) {
            String name = column.quoted();
            Column typed = column.withType(typeFor(column.field()));
            return switch (type) {
                // The drivers make booleans, dates or bytes of these, and the server prints only six digits of a float.
                case "tinyint", "year" -> typed.withSql(name + " + 0", "?");
                case "bit" -> column.field() == byte[].class ? typed : typed.withSql(name + " + 0", "?");
                case "float" -> typed.withSql(name + " + 0E0", "?");
                case "timestamp" -> {
                    if (FieldValues.isInstant(column.field())) {
                        yield typed.withSql(name + " - " + OFFSET, "(CAST(? AS DATETIME(6)) + " + OFFSET + ")");
                    }
                    yield pinned
                            ? typed.withSql(
                                    "CONVERT_TZ(" + name + ", @@time_zone, @headrace_zone)",
                                    "CONVERT_TZ(?, @headrace_zone, @@time_zone)")
                            : typed;
                }
                default -> typed;
            };
        }

        private ColumnType typeFor(Class<?> field) {
            boolean signed = !whole.contains("unsigned");
            return switch (type) {
                case "char" -> new TextType(size, true);
                case "varchar", "tinytext", "text", "mediumtext", "longtext" -> new TextType(size, false);
                case "binary" -> new BytesType(size, true);
                case "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> new BytesType(size, false);
                case "tinyint" -> DecimalType.whole(8, signed);
                case "smallint" -> DecimalType.whole(16, signed);
                case "mediumint" -> DecimalType.whole(24, signed);
                case "int" -> DecimalType.whole(32, signed);
                case "bigint" -> DecimalType.whole(64, signed);
                case "bit" -> field == byte[].class ? ColumnType.OPAQUE : DecimalType.whole((int) size, false);
                case "year" -> new DecimalType(BigDecimal.valueOf(1901), BigDecimal.valueOf(2155), 0);
                case "decimal" -> DecimalType.of((int) size, scale);
                case "float", "double" ->
                    new FloatType(type.equals("float"), true, scale < 0 ? null : DecimalType.of((int) size, scale));
                case "date" -> TimeType.of(Kind.DATE, 0);
                case "time" -> TimeType.of(Kind.TIME, scale);
                case "datetime" -> TimeType.of(Kind.DATE_TIME, scale);
                case "timestamp" ->
                    TimeType.of(FieldValues.isInstant(field) ? Kind.INSTANT_IN_UTC : Kind.DATE_TIME, scale);
                case "enum", "set" -> this::labels;
                default -> ColumnType.OPAQUE;
            };
        }

        /** The server would take a number that is no label for the position of one, or for the bits of a set. */
        private Object labels(Object value, Exactness exactness) {
            String text = TextType.UNLIMITED.toStored(value, exactness).toString();
            boolean set = type.equals("set");
            for (String label : set ? text.split(",", -1) : new String[] {text}) {
                String literal = "'" + label.replace("\\", "\\\\").replace("'", "''") + "'";
                if (!(set && text.isEmpty())
                        && !whole.toLowerCase(Locale.ROOT).contains(literal.toLowerCase(Locale.ROOT))) {
                    throw new Misfit("is none of the column's labels");
                }
            }
            return text;
        }
    }

    @Override
    public boolean mayConfuseTexts(Catalog catalog, Column column) {
        return false;
    }

    @Override
    public boolean needsUniqueIndex() {
        return true;
    }

    /**
     * The server updates the row that collides in any unique index, by its collation. If that is another key's, the first assignment
     * evaluates a subquery of two rows, which fails the statement.
     */
    @Override
    public Upsert upsert(Upsert.Target target, boolean deferrableKey) {
        String sameKey = target.key().stream()
                .map(column -> (column.holdsText() ? SAME_BYTES : "%s = VALUES(%1$s)").formatted(column.quoted()))
                .collect(Collectors.joining(" AND "));
        String first = target.key().get(0).quoted();
        StringBuilder updates =
                new StringBuilder("%s = IF(%s, %1$s, (SELECT NULL UNION ALL SELECT NULL))".formatted(first, sameKey));
        for (Column column : target.others()) {
            updates.append(", %s = VALUES(%1$s)".formatted(column.quoted()));
        }
        return target.insert("ON DUPLICATE KEY UPDATE " + updates);
    }
}
