package dev.headrace.types;

/** Whether a serializer can take over stored bytes. {@link #toString} gives the reasons for a refusal. */
@SuppressWarnings("UnusedTypeParameter") // As in Flink, so that a ported snapshot compiles.
public final class TypeSerializerSchemaCompatibility<T> {
    private final boolean readable;
    private final boolean unchanged;
    private final String account;

    private TypeSerializerSchemaCompatibility(boolean readable, boolean unchanged, String account) {
        this.readable = readable;
        this.unchanged = unchanged;
        this.account = account;
    }

    /** Old and new bytes may be mixed. */
    public static <T> TypeSerializerSchemaCompatibility<T> compatibleAsIs() {
        return new TypeSerializerSchemaCompatibility<>(true, true, "compatible as is");
    }

    /** The old bytes must be read through {@link TypeSerializer#readerFor} and written again. */
    public static <T> TypeSerializerSchemaCompatibility<T> compatibleAfterMigration() {
        return new TypeSerializerSchemaCompatibility<>(true, false, "compatible after migration");
    }

    public static <T> TypeSerializerSchemaCompatibility<T> incompatible() {
        return incompatible("its snapshot says that the formats are incompatible.");
    }

    public static <T> TypeSerializerSchemaCompatibility<T> incompatible(String account) {
        return new TypeSerializerSchemaCompatibility<>(false, false, account);
    }

    public boolean isCompatibleAsIs() {
        return unchanged;
    }

    public boolean isCompatibleAfterMigration() {
        return readable && !unchanged;
    }

    public boolean isIncompatible() {
        return !readable;
    }

    @Override
    public String toString() {
        return account;
    }
}
