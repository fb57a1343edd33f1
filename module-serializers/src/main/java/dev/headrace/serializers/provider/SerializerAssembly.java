package dev.headrace.serializers.provider;

import dev.headrace.serializers.builtin.ChoiceSerializer;
import dev.headrace.serializers.builtin.ListSerializer;
import dev.headrace.serializers.builtin.ObjectArraySerializer;
import dev.headrace.serializers.builtin.PrimitiveArraySerializer;
import dev.headrace.serializers.builtin.StringSerializer;
import dev.headrace.serializers.composite.SerializerGenerator;
import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.ListTypeInfo;
import dev.headrace.types.ObjectArrayTypeInfo;
import dev.headrace.types.PrimitiveArrayTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.HashSet;
import java.util.Set;

/** Builds the serializer of one type out of those of its parts, and knows the field path for error messages. */
final class SerializerAssembly {
    private final Set<TypeInformation<?>> enclosing = new HashSet<>();

    TypeSerializer<?> serializer(TypeInformation<?> type, String path) {
        if (!enclosing.add(type)) {
            throw new InvalidTypesException("Cannot serialize " + path + ": its type, " + type + ", contains itself.");
        }
        TypeSerializer<?> serializer = (TypeSerializer<?>) TypeCache.get(type, "serializer", () -> create(type, path));
        enclosing.remove(type);
        return serializer;
    }

    private TypeSerializer<?> create(TypeInformation<?> type, String path) {
        if (type.getTypeClass() == String.class) {
            return new StringSerializer();
        }
        if (type instanceof EnumTypeInfo<?> || type.getTypeClass() == Void.class) {
            return new ChoiceSerializer<>(type);
        }
        if (type instanceof BasicTypeInfo<?> || type instanceof CompositeType<?>) {
            Shape shape = type instanceof CompositeType<?> composite ? Shapes.of(composite) : Shapes.ofBox(type);
            return SerializerGenerator.generate(shape, member -> serializer(member.type(), path + "." + member.name()));
        }
        if (type instanceof PrimitiveArrayTypeInfo<?>) {
            return copyOf(PrimitiveArraySerializer.class, type);
        }
        if (type instanceof ObjectArrayTypeInfo<?> array) {
            return copyOf(ObjectArraySerializer.class, type, serializer(array.getComponentInfo(), path + "[]"));
        }
        if (type instanceof ListTypeInfo<?> list) {
            return copyOf(ListSerializer.class, type, serializer(list.getElementTypeInfo(), path + "[]"));
        }
        throw new InvalidTypesException("Cannot serialize " + path + ": no serializer covers "
                + type.getTypeClass().getName()
                + ". If erasure removed the type, state it with returns(new TypeHint<...>() {}).");
    }

    private static TypeSerializer<?> copyOf(Class<?> template, Object... arguments) {
        Constructor<?> constructor = ClassCopies.define(MethodHandles.lookup(), template);
        constructor.setAccessible(true);
        return (TypeSerializer<?>) ClassCopies.instantiate(constructor, arguments);
    }
}
