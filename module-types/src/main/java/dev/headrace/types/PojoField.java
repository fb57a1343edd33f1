package dev.headrace.types;

import java.lang.reflect.Field;

/** A field of a record or class, with its type in that class's generic context. */
public final class PojoField {
    private final Field field;
    private final TypeInformation<?> type;

    PojoField(Field field, TypeInformation<?> type) {
        this.field = field;
        this.type = type;
    }

    public Field getField() {
        return field;
    }

    public TypeInformation<?> getTypeInformation() {
        return type;
    }

    @Override
    public String toString() {
        return field.getName() + ": " + type;
    }
}
