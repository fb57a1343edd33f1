package dev.headrace.types;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A type of which only the class is known. For {@code Object}, an interface, an abstract class or a {@link Row}, each
 * value is written together with its own type. Any other class is left to Kryo.
 */
public final class GenericTypeInfo<T> extends TypeInformation<T> {
    private static final long serialVersionUID = 1L;

    static final GenericTypeInfo<Object> UNKNOWN = new GenericTypeInfo<>(Object.class);

    public GenericTypeInfo(Class<T> type) {
        super(type, List.of());
    }

    /** Why the class is not described by its fields, as a clause such as "it is abstract". */
    public String getReason() {
        return Objects.requireNonNullElse(PojoShape.obstacle(getTypeClass()), "it was declared generic");
    }

    /** The instance fields that are not transient, in the order of a {@link PojoTypeInfo}'s. */
    public List<PojoField> getFields() {
        return PojoShape.fields(getTypeClass(), List.of(), Map.of());
    }

    /** Whether the class has state beyond {@link #getFields}, such as that of a superclass from the JDK. */
    public boolean hasHiddenState() {
        return PojoShape.hiddenState(getTypeClass()) != null;
    }
}
