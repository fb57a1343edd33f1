package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.util.List;

/** Chooses the kind of description that a class gets. */
final class TypeCatalog {
    private TypeCatalog() {}

    /** Describes {@code type}, given one argument for each of its type parameters. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    static TypeInformation<?> describe(Class<?> type, List<TypeInformation<?>> arguments) {
        TypeInformation<?> basic = BasicTypeInfo.getInfoFor(type);
        if (basic != null) {
            return basic;
        }
        if (type.isArray()) {
            return type.componentType().isPrimitive()
                    ? PrimitiveArrayTypeInfo.getInfoFor(type)
                    : ObjectArrayTypeInfo.getInfoFor(TypeExtractor.getForClass(type.componentType()));
        }
        if (type.isEnum()) {
            return new EnumTypeInfo(type);
        }
        if (type == List.class) {
            return new ListTypeInfo<>(arguments.get(0));
        }
        if (type.getSuperclass() == Tuple.class) {
            return new TupleTypeInfo<>(arguments.toArray(new TypeInformation<?>[0]));
        }
        return PojoShape.obstacle(type) == null ? new PojoTypeInfo<>(type, arguments) : new GenericTypeInfo<>(type);
    }
}
