package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.spi.FallbackHost;
import dev.headrace.types.spi.FallbackHost.StoredField;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object as the fingerprint of its list of fields and then their values, so that a changed class finds them by name. */
final class FieldsByName extends Serializer<Object> {
    private final List<Field> fields;
    private final FallbackHost host;
    private final long fingerprint;
    private final Map<Long, List<StoredField>> settersByFingerprint = new HashMap<>();
    private long recentFingerprint;
    private @Nullable List<StoredField> recentSetters;

    FieldsByName(Class<?> type, List<Field> fields, FallbackHost host) {
        this.fields = fields;
        this.host = host;
        fingerprint = host.fingerprint(type);
    }

    @Override
    @OutOfLine
    public void write(Kryo kryo, Output output, Object value) {
        output.writeLong(fingerprint);
        for (Field field : fields) {
            try {
                kryo.writeClassAndObject(output, field.get(value));
            } catch (IllegalAccessException e) {
                throw new KryoException(e);
            }
        }
    }

    @Override
    @OutOfLine
    public Object read(Kryo kryo, Input input, Class<?> type) {
        long stored = input.readLong();
        List<StoredField> setters =
                recentSetters != null && stored == recentFingerprint ? recentSetters : settersOf(type, stored);
        Object instance = kryo.newInstance(type);
        kryo.reference(instance);
        for (StoredField field : setters) {
            field.setter().accept(instance, readValue(kryo, input, field.bound()));
        }
        return instance;
    }

    @OutOfLine
    private List<StoredField> settersOf(Class<?> type, long stored) {
        List<StoredField> setters = settersByFingerprint.computeIfAbsent(stored, absent -> {
            try {
                return host.setters(type, stored);
            } catch (MalformedDataException e) {
                throw new KryoException(e.getMessage(), e);
            }
        });
        recentFingerprint = stored;
        recentSetters = setters;
        return setters;
    }

    private static @Nullable Object readValue(Kryo kryo, Input input, Class<?> bound) {
        Registration stored = kryo.readClass(input);
        if (stored == null) {
            return null;
        }
        // Kryo registers a box as its primitive.
        Class<?> type = stored.getType();
        if (!type.isPrimitive() && !bound.isAssignableFrom(type)) {
            throw new KryoException("It holds a " + type.getName() + " where a " + bound.getName() + " belongs.");
        }
        return kryo.readObject(input, type);
    }
}
