package dev.headrace.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.jdbc.column.ArrayType;
import dev.headrace.jdbc.column.BytesType;
import dev.headrace.jdbc.column.Column;
import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.column.DecimalType;
import dev.headrace.jdbc.column.FloatType;
import dev.headrace.jdbc.column.Misfit;
import dev.headrace.jdbc.column.TextType;
import dev.headrace.jdbc.column.TimeType;
import dev.headrace.jdbc.column.TimeType.Kind;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Its driver reports a domain as the type below it, and an array with the limits of its elements. */
final class PostgreSql extends Dialect {
    private static final int LARGEST_SCALE = 1_000;
    private static final int SCALES = 2_048;
    private static final int NAME_BYTES = 63;

    @Override
    public Map<String, String> driverSettings(Duration time) {
        return Map.of("socketTimeout", Long.toString(time.toSeconds()));
    }

    @Override
    public String schemaOf(Catalog catalog, String quotedName, String reportedSchema) throws SQLException {
        return catalog.query(
                        "SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = ?::regclass",
                        quotedName)
                .get(0)
                .get(0);
    }

    @Override
    public ColumnType typeOf(Reported column, @Nullable Class<?> element) {
        if (column.sqlType() == Types.ARRAY && element != null) {
            return new ArrayType(typeOf(column.typeName().substring(1), column), element);
        }
        return typeOf(column.typeName(), column);
    }

    private static ColumnType typeOf(String name, Reported column) {
        long length = column.precision() > 0 ? column.precision() : Long.MAX_VALUE;
        // The driver reads a negative scale as a large one.
        int scale = column.scale() > LARGEST_SCALE ? column.scale() - SCALES : column.scale();
        return switch (name) {
            case "text", "citext" -> TextType.UNLIMITED;
            case "varchar" -> new TextType(length, false);
            case "bpchar" -> new TextType(length, true);
            case "name" -> textOfBytes(NAME_BYTES);
            case "char" -> textOfBytes(1);
            case "bytea" -> new BytesType(Long.MAX_VALUE, false);
            case "bool" -> ColumnType.BOOLEAN;
            case "int2", "smallserial" -> DecimalType.whole(Short.SIZE, true);
            case "int4", "serial" -> DecimalType.whole(Integer.SIZE, true);
            case "int8", "bigserial" -> DecimalType.whole(Long.SIZE, true);
            case "numeric" -> column.precision() > 0 ? DecimalType.of(column.precision(), scale) : ColumnType.DECIMAL;
            case "float4" -> new FloatType(true, false);
            case "float8" -> new FloatType(false, false);
            case "date" -> TimeType.of(Kind.DATE, 0);
            case "time" -> TimeType.of(Kind.TIME, scale);
            case "timestamp" -> TimeType.of(Kind.DATE_TIME, scale);
            case "timestamptz" -> TimeType.of(Kind.INSTANT, scale);
            default -> ColumnType.OPAQUE;
        };
    }

    /** The server cuts these without a word. */
    private static ColumnType textOfBytes(int most) {
        return (value, exactness) -> {
            String text = TextType.UNLIMITED.toStored(value, exactness).toString();
            if (text.getBytes(UTF_8).length > most) {
                throw new Misfit("is too long: the column's limit in bytes is " + most);
            }
            return text;
        };
    }

    /** Money has the decimal places of the server's currency, and is printed with its sign. */
    @Override
    public List<Column> adopt(Catalog catalog, TableName table, List<Column> columns) throws SQLException {
        List<Column> adopted = new ArrayList<>();
        for (Column column : columns) {
            if (column.typeName().equals("money") && Number.class.isAssignableFrom(column.field())) {
                int scale = Integer.parseInt(
                        catalog.query("SELECT scale(0::money::numeric)").get(0).get(0));
                adopted.add(column.withType(DecimalType.of(19, scale))
                        .withSql(column.quoted() + "::numeric", "?::numeric::money"));
            } else {
                adopted.add(column);
            }
        }
        return adopted;
    }

    /** Text goes without a type, so the server reads it as the column's own: an enum, a UUID, JSON or padded text. */
    @Override
    public void bind(PreparedStatement statement, int parameter, Column column, @Nullable Object stored)
            throws SQLException {
        if (stored == null || stored instanceof String) {
            statement.setObject(parameter, stored, Types.OTHER);
        } else {
            statement.setObject(parameter, stored);
        }
    }

    @Override
    public List<UniqueIndex> uniqueIndexes(Catalog catalog, TableName table) throws SQLException {
        Map<String, UniqueIndex> found = new LinkedHashMap<>();
        for (List<String> part : catalog.query("""
                SELECT c.relname, a.attname, (indpred IS NOT NULL OR indexprs IS NOT NULL OR NOT indisvalid)::text,
                  (NOT indimmediate)::text
                FROM pg_index i JOIN pg_class c ON c.oid = indexrelid JOIN pg_attribute a ON a.attrelid = indrelid
                WHERE indrelid = ?::regclass AND indisunique AND (a.attnum = ANY (indkey[0 : indnkeyatts - 1])
                  OR pg_get_expr(indexprs, indrelid) ~ ('\\m' || regexp_replace(a.attname, '\\W', '.', 'g') || '\\M'))
                ORDER BY a.attnum""", table.quoted())) {
            boolean partial = Boolean.parseBoolean(part.get(2));
            boolean deferrable = Boolean.parseBoolean(part.get(3));
            found.computeIfAbsent(
                            part.get(0), name -> new UniqueIndex(name, new LinkedHashSet<>(), partial, deferrable))
                    .columns()
                    .add(part.get(1));
        }
        return List.copyOf(found.values());
    }

    /** With exclusion constraints, and the constraints of the columns' domains. */
    @Override
    public Map<String, String> checks(Catalog catalog, TableName table) throws SQLException {
        return byFirst(catalog.query("""
                SELECT conname, '"' || attname || '"' FROM pg_attribute JOIN pg_constraint
                  ON contypid = atttypid OR (conrelid = attrelid AND attnum = ANY (conkey))
                WHERE attrelid = ?::regclass AND contype IN ('c', 'x') AND attnum > 0""", table.quoted()));
    }

    @Override
    public boolean mayConfuseTexts(Catalog catalog, Column column) throws SQLException {
        return column.typeName().equals("citext")
                || !catalog.query("SELECT 1 FROM pg_collation c WHERE to_jsonb(c) ->> 'collisdeterministic' = 'false'")
                        .isEmpty();
    }

    @Override
    public boolean needsUniqueIndex() {
        return true;
    }

    /** {@code ON CONFLICT} cannot use a deferrable constraint. */
    @Override
    public Upsert upsert(Upsert.Target target, boolean deferrableKey) {
        return deferrableKey ? target.merge("", "") : target.onConflict();
    }
}
