package dev.headrace.types;

/** What a {@link Row} means in a change log. */
public enum RowKind {
    INSERT("+I"),
    UPDATE_BEFORE("-U"),
    UPDATE_AFTER("+U"),
    DELETE("-D");

    private final String shortString;

    RowKind(String shortString) {
        this.shortString = shortString;
    }

    public String shortString() {
        return shortString;
    }

    @SuppressWarnings("EnumOrdinal")
    public byte toByteValue() {
        return (byte) ordinal();
    }

    public static RowKind fromByteValue(byte value) {
        if (value < 0 || value >= values().length) {
            throw new IllegalArgumentException("A row kind is from 0 to 3, not " + value + ".");
        }
        return values()[value];
    }
}
