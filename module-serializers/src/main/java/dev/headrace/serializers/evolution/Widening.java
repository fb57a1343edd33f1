package dev.headrace.serializers.evolution;

import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.types.InvalidTypesException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The changes of a field's class under which no stored value is lost or altered. */
final class Widening {
    private static final List<Class<?>> WHOLE =
            List.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class, BigDecimal.class);

    private Widening() {}

    /** What turns a stored value, perhaps null, into one of class {@code to}; or null if some value would not fit. */
    static @Nullable UnaryOperator<@Nullable Object> between(Class<?> from, Class<?> to) {
        Class<?> source = Expr.boxOf(from);
        Class<?> target = Expr.boxOf(to);
        if (to.isPrimitive() && !from.isPrimitive()) {
            return null;
        }
        if (target.isAssignableFrom(source)) {
            return value -> value;
        }
        int rank = WHOLE.indexOf(source);
        boolean exact = (rank >= 0 && rank < WHOLE.indexOf(target))
                || (target == Double.class
                        && (source == Float.class || (rank >= 0 && rank <= WHOLE.indexOf(Integer.class))))
                || (target == Float.class && rank >= 0 && rank <= WHOLE.indexOf(Short.class));
        return exact ? value -> value == null ? null : convert((Number) value, target) : null;
    }

    private static Object convert(Number number, Class<?> target) {
        return switch (target.getSimpleName()) {
            case "Short" -> number.shortValue();
            case "Integer" -> number.intValue();
            case "Long" -> number.longValue();
            case "Float" -> number.floatValue();
            case "Double" -> number.doubleValue();
            case "BigInteger" -> BigInteger.valueOf(number.longValue());
            default ->
                number instanceof BigInteger whole ? new BigDecimal(whole) : BigDecimal.valueOf(number.longValue());
        };
    }

    /** The JDK's class or the primitive of that name, or null for any other name. */
    static @Nullable Class<?> builtIn(String name) {
        try {
            return name.startsWith("java.") || !name.contains(".") ? StoredTypes.load(name, null) : null;
        } catch (InvalidTypesException e) {
            return null;
        }
    }
}
