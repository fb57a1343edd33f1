package dev.headrace.formats.json;

import dev.headrace.types.ObjectArrayTypeInfo;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns Headrace's description of a type into Java's, which any Jackson takes. */
final class JavaTypes {
    private final boolean describesRows;
    private final Map<Field, Type> stated = new ConcurrentHashMap<>();

    @SuppressWarnings("ArrayRecordComponent")
    private record Generic(Class<?> getRawType, Type[] getActualTypeArguments) implements ParameterizedType {
        @Override
        public @Nullable Type getOwnerType() {
            return getRawType.getDeclaringClass();
        }
    }

    private record ArrayOf(Type getGenericComponentType) implements GenericArrayType {}

    /** Only our own mapper knows {@link RowBinding.RowType}. */
    JavaTypes(boolean describesRows) {
        this.describesRows = describesRows;
    }

    Type of(TypeInformation<?> type) {
        Class<?> raw = type.getTypeClass();
        if (type instanceof RowTypeInfo row) {
            return describesRows ? new RowBinding.RowType(row) : raw;
        }
        if (type instanceof ObjectArrayTypeInfo<?, ?> array) {
            return new ArrayOf(of(array.getComponentInfo()));
        }
        if (type instanceof PojoTypeInfo<?> pojo && !pojo.getStatedTypes().isEmpty()) {
            for (PojoField field : pojo.getFields()) {
                if (pojo.getStatedTypes().containsKey(field.getField().getName())) {
                    stated.put(field.getField(), of(field.getTypeInformation()));
                }
            }
        }
        List<TypeInformation<?>> arguments = type.getTypeArguments();
        return arguments.isEmpty() || arguments.size() != raw.getTypeParameters().length
                ? raw
                : new Generic(raw, arguments.stream().map(this::of).toArray(Type[]::new));
    }

    /** The types that the descriptions so far have given to fields, in place of those that they declare. */
    Map<Field, Type> stated() {
        return stated;
    }
}
