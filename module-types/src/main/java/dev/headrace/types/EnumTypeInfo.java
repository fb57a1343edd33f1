package dev.headrace.types;

import java.util.List;

/** An enum. */
public final class EnumTypeInfo<T extends Enum<T>> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    public EnumTypeInfo(Class<T> type) {
        super(type, List.of());
    }
}
