package dev.headrace.jdbc.column;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What a column can hold. Databases cut, round and shift much that does not fit without a word, so that is found out
 * here. What they refuse by themselves is left to them.
 */
public interface ColumnType {
    /** A type that is known only to the database, such as {@code uuid}, {@code json} or an enum. */
    ColumnType OPAQUE = (value, exactness) -> FieldValues.forDriver(value);

    /** Decimals of any size. */
    ColumnType DECIMAL =
            (value, exactness) -> NumberConversions.isFinite(value) ? NumberConversions.decimal(value) : value;

    /** Truth values. The numbers 0 and 1 are such too, and text is the database's to read. */
    ColumnType BOOLEAN = (value, exactness) ->
            value instanceof Number ? NumberConversions.truth(value) : FieldValues.forDriver(value);

    /** What to give the driver for a field's value. Throws a {@link Misfit} if the column would change it. */
    Object toStored(Object value, Exactness exactness);

    /** Whether a field of this class suits the column at all. The other methods are called only if so. */
    default boolean takes(Class<?> field) {
        return true;
    }

    /** Throws a {@link Misfit}, or whatever else the driver or a conversion throws, if the field cannot hold the value. */
    default @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        return FieldValues.read(row, position, field);
    }
}
