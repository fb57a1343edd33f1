package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.types.Row;
import dev.headrace.types.spi.FallbackHost;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A container, an optional, a row or a record whose parts stay in Kryo's graph, so that they can be shared. It starts with
 * a zero where {@link BuiltInValues}, which wrote them all in release 1, has a length.
 */
final class SharedParts extends Serializer<Object> {
    private final FallbackHost host;
    private final BuiltInValues whole;
    private final @Nullable FieldsByName components;

    SharedParts(Class<?> type, FallbackHost host) {
        this.host = host;
        whole = new BuiltInValues(host.builtIn(Object.class));
        components = type.isRecord() ? new FieldsByName(host.formOf(type), host) : null;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        GraphReferences references = ((HostedKryo) kryo).references();
        output.writeByte(0);
        if (components != null) {
            references.writeParts(value, () -> components.write(kryo, output, value));
        } else if (value instanceof Optional<?> optional) {
            references.writeParts(value, () -> kryo.writeClassAndObject(output, optional.orElse(null)));
        } else if (value instanceof Row row) {
            Row empty = Row.copy(row);
            List<@Nullable Object> fields = new ArrayList<>();
            replaceFields(empty, field -> {
                fields.add(field);
                return null;
            });
            writeEmptyThenParts(kryo, output, empty, fields);
        } else if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> parts = new ArrayList<>();
            Object empty = host.emptyLike(map);
            map.forEach((key, content) -> Collections.addAll(parts, key, content));
            writeEmptyThenParts(kryo, output, empty, parts);
        } else {
            writeEmptyThenParts(kryo, output, host.emptyLike(value), new ArrayList<>((Collection<?>) value));
        }
    }

    private void writeEmptyThenParts(Kryo kryo, Output output, Object empty, List<?> parts) {
        whole.write(kryo, output, empty);
        output.writeVarInt(parts.size(), true);
        parts.forEach(part -> kryo.writeClassAndObject(output, part));
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        if (input.readByte() != 0) {
            input.setPosition(input.position() - 1);
            return whole.read(kryo, input, type);
        }
        if (components != null) {
            return components.read(kryo, input, type);
        }
        if (type == Optional.class) {
            return Optional.ofNullable(kryo.readClassAndObject(input));
        }
        Object container = whole.read(kryo, input, type);
        kryo.reference(container);
        List<@Nullable Object> parts = new ArrayList<>();
        for (int left = input.readVarInt(true); left > 0; left--) {
            parts.add(kryo.readClassAndObject(input));
        }
        if (container instanceof Row row) {
            Iterator<@Nullable Object> fields = parts.iterator();
            replaceFields(row, absent -> fields.next());
        } else {
            ((HostedKryo) kryo).fill(container, parts);
        }
        return container;
    }

    private static void replaceFields(Row row, UnaryOperator<@Nullable Object> replacement) {
        Set<String> names = row.getFieldNames(false);
        if (names == null) {
            for (int position = 0; position < row.getArity(); position++) {
                row.setField(position, replacement.apply(row.getField(position)));
            }
        } else {
            new TreeSet<>(names).forEach(name -> row.setField(name, replacement.apply(row.getField(name))));
        }
    }
}
