package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** A number, date, time or identifier of the JDK: a byte that says it is present, then its {@link ValueFormat}. */
public class ValueSerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private final ValueFormat format;
    private final boolean immutable;

    public ValueSerializer(SerializerContext context) {
        super(context);
        format = ValueFormat.of(type.getTypeClass());
        immutable = !Date.class.isAssignableFrom(type.getTypeClass());
    }

    @Override
    public void serialize(@Nullable Object value, DataOutputView target) throws IOException {
        if (value == null) {
            target.writeZeros(Math.max(1, getLength()));
        } else {
            target.write(1);
            format.write(value, target);
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        byte present = source.readByte();
        if (present == 0) {
            source.skipBytesToRead(Math.max(0, format.width()));
            return orNull(null);
        }
        if (present != 1) {
            throw corrupt("first byte", present);
        }
        try {
            return format.read(source);
        } catch (RuntimeException e) {
            throw rejected(e);
        }
    }

    @Override
    @SuppressWarnings("JavaUtilDate")
    public Object copy(@Nullable Object value) {
        return orNull(immutable || value == null ? value : ((Date) value).clone());
    }

    @Override
    public boolean isImmutableType() {
        return immutable;
    }

    @Override
    public int getLength() {
        return format.width() < 0 ? VARIABLE_LENGTH : 1 + format.width();
    }

    @Override
    public int weigh(@Nullable Object value) {
        // A subclass could hold anything, and could change.
        if (!immutable || value == null || value.getClass() != type.getTypeClass()) {
            return super.weigh(value);
        }
        if (value instanceof BigDecimal number) {
            return 3 * HEADER + Math.min(HEAVY / 2, number.precision());
        }
        if (format.width() < 0) {
            // The JDK keeps one instance of each currency.
            return value instanceof Currency ? 0 : HEAVY;
        }
        return HEADER + getLength();
    }
}
