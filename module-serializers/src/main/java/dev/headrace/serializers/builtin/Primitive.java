package dev.headrace.serializers.builtin;

import dev.headrace.memory.LittleEndian;
import dev.headrace.serializers.bytecode.Expr;

/** The eight primitives, with their width in bytes and the {@link LittleEndian} methods that move them. */
public enum Primitive {
    BOOLEAN(boolean.class, "Boolean", 1),
    BYTE(byte.class, "Byte", 1),
    SHORT(short.class, "Short", 2),
    CHAR(char.class, "Char", 2),
    INT(int.class, "Int", 4),
    LONG(long.class, "Long", 8),
    FLOAT(float.class, "Float", 4),
    DOUBLE(double.class, "Double", 8);

    private final Class<?> type;
    private final String suffix;
    private final int width;

    Primitive(Class<?> type, String suffix, int width) {
        this.type = type;
        this.suffix = suffix;
        this.width = width;
    }

    public static Primitive of(Class<?> type) {
        for (Primitive primitive : values()) {
            if (primitive.type == type) {
                return primitive;
            }
        }
        throw new IllegalArgumentException(type + " is not a primitive.");
    }

    public Class<?> type() {
        return type;
    }

    public int width() {
        return width;
    }

    public Expr get(Expr bytes, Expr index) {
        return Expr.callStatic(LittleEndian.class, "get" + suffix, type, bytes, index);
    }

    public Expr put(Expr bytes, Expr index, Expr value) {
        return Expr.callStatic(LittleEndian.class, "put" + suffix, void.class, bytes, index, value);
    }
}
