package dev.headrace.types;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class that has an encoding of its own, in which it is written: one of Protobuf's or of Avro's. */
public final class EncodedTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    /** Whose encoding it is. */
    public enum Library {
        PROTOBUF,
        AVRO
    }

    // Names, since a job need not have either library.
    static final String BYTE_STRING = "com.google.protobuf.ByteString";

    private final Library library;
    private final @Nullable String schema;

    EncodedTypeInfo(Class<T> type, Library library, @Nullable String schema) {
        super(type, List.of());
        this.library = library;
        this.schema = schema;
    }

    /** Whether the class is one of those that this describes. */
    public static boolean isEncoded(Class<?> type) {
        return libraryOf(type) != null;
    }

    static @Nullable Library libraryOf(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        if (parent != null && parent.getName().startsWith("org.apache.avro.specific.Specific")) {
            // A class that was not generated may have more state than its schema shows.
            return declares(type, "SCHEMA$") ? Library.AVRO : null;
        }
        for (Class<?> part = type; part != null && !PojoShape.belongsToJdk(part); part = part.getSuperclass()) {
            switch (part.getName()) {
                case BYTE_STRING, "com.google.protobuf.DynamicMessage" -> {
                    return Library.PROTOBUF;
                }
                case "com.google.protobuf.GeneratedMessage",
                        "com.google.protobuf.GeneratedMessageV3",
                        "com.google.protobuf.GeneratedMessageLite" -> {
                    return Modifier.isAbstract(type.getModifiers()) ? null : Library.PROTOBUF;
                }
                case "org.apache.avro.util.Utf8",
                        "org.apache.avro.generic.GenericRecord",
                        "org.apache.avro.generic.GenericData$Record",
                        "org.apache.avro.generic.GenericData$Fixed",
                        "org.apache.avro.generic.GenericData$EnumSymbol" -> {
                    return part == type ? Library.AVRO : null;
                }
                default -> {}
            }
        }
        return null;
    }

    private static boolean declares(Class<?> type, String field) {
        return Arrays.stream(type.getDeclaredFields())
                .anyMatch(declared -> declared.getName().equals(field));
    }

    public Library getLibrary() {
        return library;
    }

    /** The schema that was given to {@link Types#AVRO}, or null. */
    public @Nullable String getSchema() {
        return schema;
    }

    /** The class as its Java fields describe it: a {@link PojoTypeInfo} if it can be one. */
    public TypeInformation<T> byFields() {
        Class<T> type = getTypeClass();
        return PojoShape.obstacle(type) == null
                ? new PojoTypeInfo<>(type, List.of(), Map.of())
                : new GenericTypeInfo<>(type);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EncodedTypeInfo<?> that && super.equals(that) && Objects.equals(schema, that.schema);
    }

    @Override
    public int hashCode() {
        return 31 * super.hashCode() + Objects.hashCode(schema);
    }
}
