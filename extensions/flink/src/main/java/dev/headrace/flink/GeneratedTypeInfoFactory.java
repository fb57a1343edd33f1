package dev.headrace.flink;

import dev.headrace.flink.types.UnhashableTypeInfo;
import dev.headrace.types.TypeExtractor;
import java.lang.reflect.Type;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInfoFactory;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * Gives a type of a plain Flink job Headrace's generated serializer. Name it in Flink's {@code @TypeInfo} on the class,
 * or in {@code pipeline.serialization-config}.
 */
public final class GeneratedTypeInfoFactory<T> extends TypeInfoFactory<T> {
    public GeneratedTypeInfoFactory() {}

    /** Flink's description of any Headrace type, for {@code returns(...)} and state descriptors. */
    public static <T> TypeInformation<T> of(dev.headrace.types.TypeInformation<T> type) {
        return UnhashableTypeInfo.unlessHashable(type);
    }

    @Override
    @SuppressWarnings("unchecked")
    public TypeInformation<T> createTypeInfo(Type type, Map<String, TypeInformation<?>> genericParameters) {
        return of((dev.headrace.types.TypeInformation<T>) TypeExtractor.createTypeInfo(type));
    }
}
