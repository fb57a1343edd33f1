package dev.headrace.flink.types;

import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** One of our types, which Flink treats as a whole. */
public final class GeneratedTypeInfo<T> extends WholeTypeInfo<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final SerializerConfig config;

    public GeneratedTypeInfo(TypeInformation<T> type, SerializerConfig config) {
        super(type.getTypeClass());
        this.type = type;
        this.config = config;
    }

    @Override
    public boolean isKeyType() {
        return type.isKeyType();
    }

    @Override
    public TypeSerializer<T> createSerializer(org.apache.flink.api.common.serialization.SerializerConfig ignored) {
        return new GeneratedSerializer<>(config.serializerFor(type), this, null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GeneratedTypeInfo<?> that && type.equals(that.type) && config.equals(that.config);
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }

    @Override
    public String toString() {
        return "Headrace<" + type + ">";
    }
}
