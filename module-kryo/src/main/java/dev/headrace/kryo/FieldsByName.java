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
import dev.headrace.types.spi.ObjectForm;
import dev.headrace.types.spi.ObjectForm.Stored;
import dev.headrace.types.spi.ObjectForm.StoredField;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object as the fingerprint of its list of fields and then their values, so that a changed class finds them by name. */
final class FieldsByName extends Serializer<Object> {
    /** In the place of a fingerprint. */
    private static final long OTHER_FORM = 0;

    private final ObjectForm form;
    private final OtherForms otherForms;
    private final List<Field> fields;
    private final long fingerprint;
    private final Map<Long, Stored> storedByFingerprint = new HashMap<>();
    private long recentFingerprint;
    private @Nullable Stored recent;

    FieldsByName(ObjectForm form, FallbackHost host) {
        this.form = form;
        otherForms = new OtherForms(form, host, output -> output.writeLong(OTHER_FORM));
        fields = form.isEncoded() ? List.of() : form.fields();
        fingerprint = form.fingerprint();
    }

    @Override
    @OutOfLine
    public void write(Kryo kryo, Output output, Object value) {
        if (otherForms.write((HostedKryo) kryo, output, value, true)) {
            return;
        }
        output.writeLong(fingerprint);
        for (Field field : fields) {
            kryo.writeClassAndObject(output, form.valueOf(field, value));
        }
    }

    @Override
    @OutOfLine
    @SuppressWarnings("ReferenceEquality")
    public Object read(Kryo kryo, Input input, Class<?> type) {
        long written = input.readLong();
        if (written == OTHER_FORM) {
            return otherForms.read(input.readByte(), kryo, input, type);
        }
        Stored stored = recent != null && written == recentFingerprint ? recent : storedUnder(written);
        GraphReferences references = ((HostedKryo) kryo).references();
        int id = references.latestReadId();
        Object instance = stored.holder() == null
                ? kryo.newInstance(type)
                : stored.holder().get();
        if (stored.holder() == null) {
            kryo.reference(instance);
        }
        for (StoredField field : stored.fields()) {
            field.setter().accept(instance, readValue(kryo, input, field.bound()));
        }
        Object value = stored.completion().apply(instance);
        if (value != instance) {
            references.setReadObject(id, value);
        }
        return value;
    }

    @OutOfLine
    private Stored storedUnder(long written) {
        Stored stored = storedByFingerprint.computeIfAbsent(written, absent -> {
            try {
                return form.stored(written);
            } catch (MalformedDataException e) {
                throw new KryoException(e.getMessage(), e);
            }
        });
        recentFingerprint = written;
        recent = stored;
        return stored;
    }

    static @Nullable Object readValue(Kryo kryo, Input input, Class<?> bound) {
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
