package dev.headrace.kafka.schema;

import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** A schema that knows its type from the subclass's declaration, or from a constructor argument. */
public abstract class AbstractDeserializationSchema<T> implements DeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final @Nullable TypeInformation<T> type;

    protected AbstractDeserializationSchema() {
        type = null;
    }

    protected AbstractDeserializationSchema(Class<T> type) {
        this(TypeInformation.of(type));
    }

    protected AbstractDeserializationSchema(TypeHint<T> type) {
        this(type.getTypeInfo());
    }

    protected AbstractDeserializationSchema(TypeInformation<T> type) {
        this.type = type;
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type != null ? type : TypeExtractor.getTypeArgument(this, DeserializationSchema.class, 0);
    }
}
