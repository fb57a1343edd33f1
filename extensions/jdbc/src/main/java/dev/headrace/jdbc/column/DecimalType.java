package dev.headrace.jdbc.column;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Whole numbers and decimals, up to and including the bounds. */
public record DecimalType(BigDecimal least, BigDecimal most, int scale) implements ColumnType {
    private static final int DIGITS_OF_EVERY_LONG = 18;

    public static DecimalType whole(int bits, boolean signed) {
        BigDecimal beyond = new BigDecimal(BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits));
        return new DecimalType(signed ? beyond.negate() : BigDecimal.ZERO, beyond.subtract(BigDecimal.ONE), 0);
    }

    public static DecimalType of(int precision, int scale) {
        BigDecimal most = new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
        return new DecimalType(most.negate(), most, scale);
    }

    @Override
    public boolean takes(Class<?> field) {
        return NumberConversions.isTaken(field);
    }

    @Override
    public Object toStored(Object value, Exactness exactness) {
        BigDecimal number = NumberConversions.decimal(value);
        if (number.compareTo(least) < 0 || number.compareTo(most) > 0) {
            throw NumberConversions.outOfRange();
        }
        if (number.scale() > scale) {
            number = number.stripTrailingZeros();
        }
        if (number.scale() > scale && exactness != Exactness.ROUNDED) {
            throw Misfit.rounded(scale == 0 ? "whole numbers" : scale + " decimal places");
        }
        // PostgreSQL uses no index of whole numbers to find a decimal.
        boolean isLong = NumberConversions.isLong(value)
                || (number.scale() <= 0 && number.precision() - number.scale() <= DIGITS_OF_EVERY_LONG);
        return isLong ? (Object) number.longValueExact() : number;
    }
}
