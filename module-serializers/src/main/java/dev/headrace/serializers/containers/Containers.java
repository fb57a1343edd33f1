package dev.headrace.serializers.containers;

import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.ObjectArraySerializer;
import dev.headrace.serializers.builtin.OptionalSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.MapTypeInfo;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** Makes the serializer of an array of objects, a collection, a map or an optional from those of its contents. */
public final class Containers {
    private Containers() {}

    @SuppressWarnings("unchecked")
    public static BuiltinSerializer<Object> of(SerializerContext context, List<BuiltinSerializer<Object>> contents) {
        TypeInformation<?> type = context.type();
        if (type instanceof MapTypeInfo<?, ?>) {
            return (BuiltinSerializer<Object>)
                    ClassCopies.create(MapSerializer.class, context, contents.get(0), contents.get(1));
        }
        Class<?> template = type instanceof CollectionTypeInfo<?, ?>
                ? CollectionSerializer.class
                : type instanceof OptionalTypeInfo<?> ? OptionalSerializer.class : ObjectArraySerializer.class;
        return (BuiltinSerializer<Object>) ClassCopies.create(template, context, contents.get(0));
    }
}
