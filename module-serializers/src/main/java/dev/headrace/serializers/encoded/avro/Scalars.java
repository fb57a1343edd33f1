package dev.headrace.serializers.encoded.avro;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.specific.SpecificFixed;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** The types that hold no others. */
final class Scalars {
    private Scalars() {}

    static boolean isNamed(@Nullable Object value, Schema schema) {
        return value instanceof GenericContainer named
                && named.getSchema().getFullName().equals(schema.getFullName());
    }

    enum Primitive implements Datum {
        NULL(Void.class),
        BOOLEAN(Boolean.class),
        INT(Integer.class),
        LONG(Long.class),
        FLOAT(Float.class),
        DOUBLE(Double.class),
        BYTES(ByteBuffer.class);

        private final Class<?> type;

        Primitive(Class<?> type) {
            this.type = type;
        }

        @Override
        public boolean takes(@Nullable Object value) {
            return this == NULL ? value == null : type.isInstance(value);
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            switch (this) {
                case NULL -> {
                    if (value != null) {
                        throw new IllegalArgumentException("it is not null");
                    }
                }
                case BOOLEAN -> to.out.writeBoolean((Boolean) value);
                case INT -> to.number((Integer) value);
                // Avro's writers take an Integer for a long, and any number for a real one.
                case LONG -> to.number(value instanceof Integer small ? small.longValue() : (Long) value);
                case FLOAT ->
                    to.out.writeInt(Integer.reverseBytes(Float.floatToIntBits(((Number) value).floatValue())));
                case DOUBLE ->
                    to.out.writeLong(Long.reverseBytes(Double.doubleToLongBits(((Number) value).doubleValue())));
                case BYTES -> {
                    byte[] bytes = contentOf((ByteBuffer) value);
                    to.sized(bytes, bytes.length);
                }
            }
        }

        @Override
        public @Nullable Object read(Reading from) throws IOException {
            return switch (this) {
                case NULL -> null;
                case BOOLEAN -> from.in.readBoolean();
                case INT -> from.smallNumber();
                case LONG -> from.number();
                case FLOAT -> Float.intBitsToFloat(Integer.reverseBytes(from.in.readInt()));
                case DOUBLE -> Double.longBitsToDouble(Long.reverseBytes(from.in.readLong()));
                case BYTES -> ByteBuffer.wrap(from.bytes(from.smallNumber()));
            };
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            return this == BYTES ? ByteBuffer.wrap(contentOf((ByteBuffer) value)) : value;
        }

        private static byte[] contentOf(ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(buffer.position(), bytes);
            return bytes;
        }
    }

    /** A string, which comes back as the class that it had. */
    record Text(boolean javaByDefault) implements Datum {
        @Override
        public boolean takes(@Nullable Object value) {
            return value instanceof CharSequence;
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            to.choose((value instanceof Utf8) == javaByDefault);
            if (value instanceof Utf8 text) {
                to.sized(text.getBytes(), text.getByteLength());
            } else {
                byte[] bytes = ((CharSequence) value).toString().getBytes(StandardCharsets.UTF_8);
                to.sized(bytes, bytes.length);
            }
        }

        @Override
        public Object read(Reading from) throws IOException {
            int length = from.smallNumber();
            return from.isOtherString(javaByDefault) == javaByDefault
                    ? new Utf8(from.bytes(length))
                    : new String(from.in.array(), from.in.take(length), length, StandardCharsets.UTF_8);
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            return value instanceof Utf8 text ? new Utf8(text) : value.toString();
        }
    }

    /** A string that a generated class holds as another class, such as {@code BigDecimal}. */
    record Stringable(Class<?> type, Function<Object[], Object> parser) implements Datum {
        private static final Text TEXT = new Text(true);

        Stringable(Class<?> type) {
            this(type, Model.constructor(type, String.class));
        }

        @Override
        public boolean takes(@Nullable Object value) {
            return type.isInstance(value);
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            TEXT.write(value.toString(), to);
        }

        @Override
        public Object read(Reading from) throws IOException {
            return copy(TEXT.read(from), 0);
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            return parser.apply(new Object[] {value.toString()});
        }
    }

    record Symbol(Schema schema, List<?> constants) implements Datum {
        Symbol(Schema schema, @Nullable Class<?> generated) {
            this(
                    schema,
                    generated != null
                            ? List.of(generated.getEnumConstants())
                            : schema.getEnumSymbols().stream()
                                    .map(symbol -> new GenericData.EnumSymbol(schema, symbol))
                                    .toList());
        }

        @Override
        public boolean takes(@Nullable Object value) {
            return isNamed(value, schema);
        }

        @Override
        @SuppressWarnings("EnumOrdinal")
        public void write(Object value, Writing to) throws IOException {
            // The name of a generated constant is not its symbol if that is one of Java's keywords.
            to.number(
                    value instanceof Enum<?> constant && constants.get(0).getClass() == value.getClass()
                            ? constant.ordinal()
                            : schema.getEnumOrdinal(value.toString()));
        }

        @Override
        public Object read(Reading from) throws IOException {
            return constants.get(from.smallNumber());
        }
    }

    record Fixed(Schema schema, @Nullable Supplier<Object> generated) implements Datum {
        @Override
        public boolean takes(@Nullable Object value) {
            return isNamed(value, schema);
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            byte[] bytes = ((GenericFixed) value).bytes();
            if (bytes.length != schema.getFixedSize()) {
                throw new IllegalArgumentException("it has " + bytes.length + " bytes");
            }
            to.out.write(bytes);
        }

        @Override
        public Object read(Reading from) throws IOException {
            return of(from.bytes(schema.getFixedSize()));
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            return of(((GenericFixed) value).bytes().clone());
        }

        private Object of(byte[] bytes) {
            if (generated == null) {
                return new GenericData.Fixed(schema, bytes);
            }
            SpecificFixed fixed = (SpecificFixed) generated.get();
            fixed.bytes(bytes);
            return fixed;
        }
    }

    /** A logical type, which comes back converted if it was. */
    record Logical(Schema schema, Conversion<?> conversion, Datum raw) implements Datum {
        private boolean isConverted(@Nullable Object value) {
            return conversion.getConvertedType().isInstance(value);
        }

        private Object toRaw(Object value) {
            return Conversions.convertToRawType(value, schema, schema.getLogicalType(), conversion);
        }

        @Override
        public boolean takes(@Nullable Object value) {
            return isConverted(value) || raw.takes(value);
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            to.choose(isConverted(value));
            raw.write(isConverted(value) ? toRaw(value) : value, to);
        }

        @Override
        public @Nullable Object read(Reading from) throws IOException {
            return from.isConverted() ? fromRaw(raw.read(from)) : raw.read(from);
        }

        private Object fromRaw(@Nullable Object value) {
            return Conversions.convertToLogicalType(value, schema, schema.getLogicalType(), conversion);
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            if (!isConverted(value)) {
                return raw.copy(value, levelsLeft);
            }
            // What Avro's own conversions make never changes; what a user's makes may.
            return conversion.getClass().getPackageName().startsWith(Conversion.class.getPackageName())
                    ? value
                    : fromRaw(toRaw(value));
        }
    }
}
