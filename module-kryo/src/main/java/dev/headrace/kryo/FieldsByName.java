package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.spi.FallbackHost;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An object as the fingerprint of its list of fields and then their values, so that a changed class finds them by name. */
final class FieldsByName extends Serializer<Object> {
    private final List<Field> fields;
    private final FallbackHost host;
    private final long fingerprint;
    private final Map<Long, List<BiConsumer<Object, @Nullable Object>>> settersByFingerprint = new HashMap<>();

    FieldsByName(Class<?> type, List<Field> fields, FallbackHost host) {
        this.fields = fields;
        this.host = host;
        fingerprint = host.fingerprint(type);
    }

    @Override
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
    public Object read(Kryo kryo, Input input, Class<?> type) {
        List<BiConsumer<Object, @Nullable Object>> setters =
                settersByFingerprint.computeIfAbsent(input.readLong(), stored -> {
                    try {
                        return host.setters(type, stored);
                    } catch (MalformedDataException e) {
                        throw new KryoException(e.getMessage(), e);
                    }
                });
        Object instance = kryo.newInstance(type);
        kryo.reference(instance);
        for (BiConsumer<Object, @Nullable Object> setter : setters) {
            setter.accept(instance, kryo.readClassAndObject(input));
        }
        return instance;
    }
}
