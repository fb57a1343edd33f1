package dev.headrace.jdbc.column;

import java.math.BigDecimal;

/**
 * Conversions between numbers. A float or double counts as the decimal that it prints as, so 0.1 is a tenth,
 * except against whole numbers.
 */
final class NumberConversions {
    // No column holds more digits, and a larger exponent would take long to spell out.
    private static final int LARGEST_SCALE = 200_000;

    private NumberConversions() {}

    static boolean isTaken(Class<?> field) {
        return FieldValues.isNumber(field) || field == String.class || field == Boolean.class;
    }

    static boolean isLong(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    static boolean isFinite(Object value) {
        return !(value instanceof Double || value instanceof Float) || Double.isFinite(((Number) value).doubleValue());
    }

    /** For a number, a boolean or the text of a number. */
    static BigDecimal decimal(Object value) {
        if (isLong(value)) {
            return BigDecimal.valueOf(((Number) value).longValue());
        } else if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        try {
            BigDecimal number = value instanceof BigDecimal given
                    ? given
                    : new BigDecimal(value.toString().strip());
            if (Math.abs((long) number.scale()) > LARGEST_SCALE) {
                throw outOfRange();
            }
            return number;
        } catch (NumberFormatException e) {
            throw new Misfit("is no finite number");
        }
    }

    static boolean truth(Object value) {
        BigDecimal number = decimal(value);
        if (number.signum() != 0 && number.compareTo(BigDecimal.ONE) != 0) {
            throw new Misfit("is neither 0 nor 1");
        }
        return number.signum() != 0;
    }

    static Misfit outOfRange() {
        return new Misfit("is out of the column's range");
    }

    static BigDecimal exactly(Number binary) {
        return new BigDecimal(binary.doubleValue());
    }

    /** Whether the float or double is that number, or prints as it. */
    static boolean standsFor(Number binary, BigDecimal number) {
        return isFinite(binary)
                && (decimal(binary).compareTo(number) == 0 || exactly(binary).compareTo(number) == 0);
    }

    /** A float or double field takes the nearest value to a fraction. Nothing else is rounded. */
    static Object as(Class<?> field, Object value) {
        if (field == value.getClass()) {
            return value;
        } else if (field == Double.class || field == Float.class) {
            return binary(field == Float.class, value);
        }
        BigDecimal number = decimal(value);
        if (field == BigDecimal.class) {
            return number;
        } else if (value instanceof Double || value instanceof Float) {
            number = exactly((Number) value);
        }
        if (field == Long.class) {
            return number.longValueExact();
        } else if (field == Integer.class) {
            return number.intValueExact();
        } else if (field == Short.class) {
            return number.shortValueExact();
        } else if (field == Byte.class) {
            return number.byteValueExact();
        }
        return number.toBigIntegerExact();
    }

    private static Number binary(boolean single, Object value) {
        Number source = isFinite(value) ? decimal(value) : (Number) value;
        Number nearest = single ? (Number) source.floatValue() : (Number) source.doubleValue();
        if (source instanceof BigDecimal number
                && (!isFinite(nearest) || (number.stripTrailingZeros().scale() <= 0 && !standsFor(nearest, number)))) {
            throw new Misfit("has too many digits");
        }
        return nearest;
    }
}
