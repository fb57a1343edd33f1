package dev.headrace.serializers.builtin;

import dev.headrace.memory.LittleEndian;
import dev.headrace.serializers.bytecode.Expr;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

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

    /** The primitive that the class is or boxes, or null. */
    public static @Nullable Primitive in(Class<?> type) {
        Class<?> unboxed = MethodType.methodType(type).unwrap().returnType();
        return unboxed.isPrimitive() && unboxed != void.class ? of(unboxed) : null;
    }

    /** What {@link #get} would give, in its box. */
    public Object read(byte[] bytes, int index) {
        return switch (this) {
            case BOOLEAN -> LittleEndian.getBoolean(bytes, index);
            case BYTE -> bytes[index];
            case SHORT -> LittleEndian.getShort(bytes, index);
            case CHAR -> LittleEndian.getChar(bytes, index);
            case INT -> LittleEndian.getInt(bytes, index);
            case LONG -> LittleEndian.getLong(bytes, index);
            case FLOAT -> LittleEndian.getFloat(bytes, index);
            case DOUBLE -> LittleEndian.getDouble(bytes, index);
        };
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
