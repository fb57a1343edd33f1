package dev.headrace.jdbc.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Binary floating-point numbers.
 *
 * @param single whether they have 32 bits, and not 64
 * @param finite whether the column lacks infinity and NaN
 * @param digits what the column rounds to first, if anything
 */
public record FloatType(
        boolean single, boolean finite, @Nullable DecimalType digits) implements ColumnType {
    public FloatType(boolean single, boolean finite) {
        this(single, finite, null);
    }

    @Override
    public boolean takes(Class<?> field) {
        return NumberConversions.isTaken(field);
    }

    /** Always a double, since only that equals the column's value where the database compares as doubles. */
    @Override
    public Object toStored(Object value, Exactness exactness) {
        if (digits != null) {
            var unused = digits.toStored(value, exactness);
        }
        if (NumberConversions.isFinite(value) ? value.getClass() == (single ? Float.class : Double.class) : !finite) {
            return ((Number) value).doubleValue();
        }
        BigDecimal number = NumberConversions.decimal(value);
        Number nearest = single ? (Number) number.floatValue() : (Number) number.doubleValue();
        if (!NumberConversions.isFinite(nearest)) {
            throw NumberConversions.outOfRange();
        }
        boolean kept = (NumberConversions.isLong(value) || value instanceof BigInteger)
                ? NumberConversions.exactly(nearest).compareTo(number) == 0
                : NumberConversions.standsFor(nearest, number) || value.equals(nearest.doubleValue());
        if (!kept && exactness != Exactness.ROUNDED) {
            throw Misfit.rounded(single ? "about 7 digits" : "about 16 digits");
        }
        return nearest.doubleValue();
    }

    @Override
    public @Nullable Object read(ResultSet row, int position, Class<?> field) throws SQLException {
        if (!single) {
            return FieldValues.read(row, position, field);
        }
        Float value = (float) row.getDouble(position);
        if (row.wasNull()) {
            return null;
        } else if (FieldValues.isNumber(field)) {
            return NumberConversions.as(field, value);
        }
        return field == String.class ? value.toString() : FieldValues.read(row, position, field);
    }
}
