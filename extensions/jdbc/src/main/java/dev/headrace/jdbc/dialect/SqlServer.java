package dev.headrace.jdbc.dialect;

import dev.headrace.jdbc.column.ColumnType;
import dev.headrace.jdbc.column.TimeType;
import dev.headrace.jdbc.column.TimeType.Kind;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Microsoft SQL Server. */
final class SqlServer extends Dialect {
    @Override
    public String stateOf(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 208 -> "42P01";
            case 229, 230 -> "42501";
            case 18456 -> "28000";
            case 1222 -> "55P03";
            case 515 -> "23502";
            case 2601, 2627 -> "23505";
            case 2628, 8152 -> "22001";
            case 220, 232, 242, 8115 -> "22003";
            case 241, 245, 8114, 8169 -> "22P02";
            default -> super.stateOf(failure);
        };
    }

    @Override
    public String schemaOf(Catalog catalog, String quotedName, String reportedSchema) throws SQLException {
        return catalog.query("SELECT OBJECT_SCHEMA_NAME(OBJECT_ID(?))", quotedName)
                .get(0)
                .get(0);
    }

    @Override
    public ColumnType typeOf(Reported column, @Nullable Class<?> element) {
        return switch (column.typeName()) {
            case "datetimeoffset" -> TimeType.of(Kind.INSTANT, column.scale());
            // It counts in three-hundredths of a second, of which only whole hundredths are sure to stay.
            case "datetime" -> TimeType.of(Kind.DATE_TIME, 2);
            case "smalldatetime" -> new TimeType(Kind.DATE_TIME, TimeUnit.MINUTES.toNanos(1));
            default -> super.typeOf(column, element);
        };
    }

    /** Without the lock, two writers of a new key both insert. The server demands the semicolon. */
    @Override
    public Upsert upsert(Upsert.Target target, boolean deferrableKey) {
        return target.merge(" WITH (HOLDLOCK)", ";");
    }
}
