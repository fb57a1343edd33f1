package dev.headrace.datastream.functions;

import static java.util.Objects.requireNonNull;

import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Names a side output. Either subclass it, as in {@code new OutputTag<Order>("late") {}}, or give the type. */
public class OutputTag<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String id;
    private final TypeInformation<T> type;

    public OutputTag(String id) {
        this.id = requireNonNull(id, "id");
        type = TypeExtractor.getTypeArgument(this, OutputTag.class, 0);
    }

    public OutputTag(String id, TypeInformation<T> type) {
        this.id = requireNonNull(id, "id");
        this.type = requireNonNull(type, "type");
    }

    public final String getId() {
        return id;
    }

    public final TypeInformation<T> getTypeInfo() {
        return type;
    }

    /** An anonymous subclass may hold its enclosing object, which need not be serializable. */
    protected final Object writeReplace() {
        return getClass() == OutputTag.class ? this : new OutputTag<>(id, type);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof OutputTag<?> that && id.equals(that.id);
    }

    @Override
    public final int hashCode() {
        return id.hashCode();
    }

    @Override
    public final String toString() {
        return "OutputTag(" + type + ", " + id + ")";
    }
}
