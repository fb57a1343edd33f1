package dev.headrace.formats.json;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** Writes records as JSON in UTF-8. One thread at a time. */
public interface JsonWriter<T> {
    /** Throws if the record has no form in JSON, which spoils no other. */
    byte[] write(T record);

    /**
     * Throws if Jackson finds nothing to write in the type.
     *
     * @param mapper the user's own
     * @param messages whether times take the forms of Flink's schema, and not those of files
     */
    static <T> JsonWriter<T> of(TypeInformation<T> type, @Nullable SerializableSupplier<?> mapper, boolean messages) {
        OwnMapper own = OwnMapper.of(mapper, new JavaTypes(false).of(type));
        if (own == null) {
            return new DefaultWriter<>(type, messages ? Medium.MESSAGE : Medium.FILE);
        }
        return record -> {
            try {
                return own.write(record);
            } catch (Exception e) {
                throw DefaultWriter.unwritable(record, e);
            }
        };
    }
}
