package dev.headrace.serializers.dynamic;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.types.Row;
import dev.headrace.types.RowKind;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of unknown type: its kind, its arity, its names if it has any, and each field in self-describing form. */
public final class UntypedRowSerializer extends BuiltinSerializer<Row> {
    private static final long serialVersionUID = 1L;

    private static final int BY_POSITION = 1;
    private static final int BY_NAME = 2;
    private static final int BY_BOTH = 3;

    private final TypeSerializer<Object> fields;

    public UntypedRowSerializer(SerializerContext context) {
        super(context);
        fields = context.part(TypeInformation.of(Object.class), ".*");
    }

    @Override
    public void serialize(@Nullable Row row, DataOutputView target) throws IOException {
        if (row == null) {
            writeNull(target);
            return;
        }
        Set<String> names = row.getFieldNames(true);
        target.write(names == null ? BY_POSITION : row.getFieldNames(false) == null ? BY_BOTH : BY_NAME);
        target.write(row.getKind().toByteValue());
        writeSize(row.getArity(), target);
        if (names == null) {
            for (int i = 0; i < row.getArity(); i++) {
                fields.serialize(orNull(row.getField(i)), target);
            }
            return;
        }
        for (String name : names) {
            target.writeString(name);
            fields.serialize(orNull(row.getField(name)), target);
        }
    }

    @Override
    public Row deserialize(DataInputView source) throws IOException {
        int access = source.readByte();
        if (access == 0) {
            return orNull(null);
        }
        if (access < BY_POSITION || access > BY_BOTH) {
            throw corrupt("first byte", access);
        }
        try {
            RowKind kind = RowKind.fromByteValue(source.readByte());
            List<String> names = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            for (int left = readSize(source, 1); left > 0; left--) {
                if (access != BY_POSITION) {
                    names.add(requireNonNull(source.readString()));
                }
                values.add(fields.deserialize(source));
            }
            if (access == BY_POSITION) {
                return Row.ofKind(kind, values.toArray());
            }
            Row row = access == BY_NAME ? Row.withNames() : withPositionsAndNames(names);
            row.setKind(kind);
            for (int i = 0; i < names.size(); i++) {
                row.setField(names.get(i), values.get(i));
            }
            return row;
        } catch (RuntimeException e) {
            throw rejected(e);
        }
    }

    private static Row withPositionsAndNames(List<String> names) {
        TypeInformation<?>[] types = new TypeInformation<?>[names.size()];
        Arrays.fill(types, TypeInformation.of(Object.class));
        return new RowTypeInfo(types, names.toArray(new String[0])).createRow();
    }

    @Override
    public Row copy(@Nullable Row row) {
        if (row == null) {
            return orNull(null);
        }
        Row copy = Row.copy(row);
        Set<String> names = row.getFieldNames(false);
        if (names == null) {
            for (int i = 0; i < row.getArity(); i++) {
                copy.setField(i, fields.copy(orNull(row.getField(i))));
            }
        } else {
            names.forEach(name -> copy.setField(name, fields.copy(orNull(row.getField(name)))));
        }
        return copy;
    }
}
