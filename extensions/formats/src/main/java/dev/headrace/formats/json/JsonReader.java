package dev.headrace.formats.json;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.FieldSlots;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes records of JSON, be it one message or the objects of a file. Messages are for one thread at a time. */
public abstract class JsonReader<T> {
    JsonReader() {}

    /**
     * Throws if the type cannot be made of JSON.
     *
     * @param mapper the user's own, which leaves no room for other rules
     */
    public static <T> JsonReader<T> of(
            TypeInformation<T> type, ReadRules rules, @Nullable SerializableSupplier<?> mapper) {
        if (mapper == null
                && FieldSlots.arePlain(type)
                && (type instanceof RowTypeInfo || type.getTypeClass().isRecord())) {
            return new TolerantReader<>(new FieldSlots<>(RecordBinding.of(type), rules.allowsMissing()), rules);
        }
        OwnMapper own = OwnMapper.of(mapper, new JavaTypes(false).of(type));
        if (own == null) {
            return new TolerantReader<>(type, rules);
        }
        if (!rules.spelling().equals(ReadRules.DEFAULT.spelling())) {
            throw decidedByMapper();
        }
        return new OwnReader<>(own);
    }

    private static InvalidTypesException decidedByMapper() {
        return new InvalidTypesException("The type is read by a mapper of its own, which decides on names, numbers and"
                + " dates. Say how they are written to that mapper, or in annotations.");
    }

    /** Throws a plain {@link IOException} for a message that is no such record. */
    public abstract T read(byte[] message) throws IOException;

    public abstract Records<T> records(TextWindow text);

    /** The properties of the outermost object. Throws unless each has a key of its own, which no other mapper matches. */
    public abstract RecordSlots<T> slots();

    private static final class OwnReader<T> extends JsonReader<T> {
        private final OwnMapper mapper;

        OwnReader(OwnMapper mapper) {
            this.mapper = mapper;
        }

        @Override
        public RecordSlots<T> slots() {
            throw decidedByMapper();
        }

        @Override
        public T read(byte[] message) throws IOException {
            return bind(message);
        }

        @SuppressWarnings("unchecked")
        private T bind(Object json) throws IOException {
            Object record;
            try {
                record = mapper.read(json);
            } catch (Exception e) {
                String reason = Mismatch.shortened(String.valueOf(e.getMessage()));
                if (e.getClass().getSimpleName().equals("InvalidDefinitionException")) {
                    throw new InvalidTypesException(reason, e);
                }
                throw new IOException(reason, e);
            }
            if (record == null) {
                throw new IOException("The mapper makes null of it.");
            }
            return (T) record;
        }

        @Override
        public Records<T> records(TextWindow window) {
            return new JsonRecords<>(window) {
                @Override
                T bindObject() throws IOException {
                    String json = text.recordText();
                    try {
                        return bind(json);
                    } catch (IOException e) {
                        throw text.badRecord("", String.valueOf(e.getMessage()), e.getCause());
                    }
                }
            };
        }
    }
}
