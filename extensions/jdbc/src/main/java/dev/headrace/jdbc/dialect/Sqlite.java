package dev.headrace.jdbc.dialect;

import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.column.DecimalType;
import dev.headrace.jdbc.column.Exactness;
import dev.headrace.jdbc.column.FloatType;
import dev.headrace.jdbc.column.Misfit;
import dev.headrace.jdbc.column.TextType;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SQLite. A column holds any value, whatever its declared size, but may turn a number into a long or a double. */
final class Sqlite extends Dialect {
    private static final DecimalType LONG = DecimalType.whole(Long.SIZE, true);
    private static final FloatType DOUBLE = new FloatType(false, true);

    /** Its driver gives no states, and its messages hold no values. */
    @Override
    public String stateOf(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure.getErrorCode()) {
            case 0 -> super.stateOf(failure);
            case 1 -> message.contains("no such table") ? "42P01" : "42000";
            case 5, 6 -> "55P03";
            case 18 -> "54000";
            case 19 -> constraintIn(message);
            case 20 -> "22P02";
            default -> "58000";
        };
    }

    private static String constraintIn(String message) {
        return Map.of("_NOTNULL]", "23502", "_FOREIGNKEY]", "23503", "_UNIQUE]", "23505", "_CHECK]", "23514")
                .entrySet()
                .stream()
                .filter(kind -> message.contains(kind.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse("23000");
    }

    @Override
    public @Nullable String schemaOf(Catalog catalog, String quotedName, String reportedSchema) {
        return null;
    }

    /** By the rules of type affinity. */
    @Override
    public ColumnType typeOf(Reported column, @Nullable Class<?> element) {
        String declared = column.typeName().toUpperCase(Locale.ROOT);
        if (!declared.contains("INT") && declared.matches(".*(CHAR|CLOB|TEXT).*")) {
            return TextType.UNLIMITED;
        }
        boolean real = !declared.contains("INT") && declared.matches(".*(REAL|FLOA|DOUB).*");
        return (value, exactness) ->
                value instanceof Number ? number(value, real, exactness) : ColumnType.OPAQUE.toStored(value, exactness);
    }

    private static Object number(Object value, boolean real, Exactness exactness) {
        if (value instanceof Double given && !given.isNaN()) {
            return value;
        }
        try {
            return (real ? DOUBLE : LONG).toStored(value, Exactness.WHOLE);
        } catch (Misfit noLong) {
            return DOUBLE.toStored(value, exactness);
        }
    }

    @Override
    public Map<String, String> checks(Catalog catalog, TableName table) {
        return Map.of();
    }

    @Override
    public boolean needsUniqueIndex() {
        return true;
    }

    @Override
    public Upsert upsert(Upsert.Target target, boolean deferrableKey) {
        return target.onConflict();
    }
}
