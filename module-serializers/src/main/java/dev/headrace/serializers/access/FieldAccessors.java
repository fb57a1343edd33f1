package dev.headrace.serializers.access;

import static java.lang.invoke.MethodType.methodType;

import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.ObjectArrayTypeInfo;
import dev.headrace.types.TupleTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Turns a path such as {@code customer.address.zip} into a {@link FieldAccessor}. */
public final class FieldAccessors {
    private FieldAccessors() {}

    @SuppressWarnings("unchecked")
    public static FieldAccessor<Object, Object> of(TypeInformation<?> type, String path) {
        if (path.equals("*") || path.equals("_")) {
            return new Whole((TypeInformation<Object>) type);
        }
        int dot = path.indexOf('.');
        FieldAccessor<Object, Object> outer = direct(type, dot < 0 ? path : path.substring(0, dot));
        return dot < 0 ? outer : new Nested(outer, of(outer.fieldType(), path.substring(dot + 1)));
    }

    private static FieldAccessor<Object, Object> direct(TypeInformation<?> type, String name) {
        if (type.getTypeClass().isArray() && name.matches("\\d{1,9}")) {
            return Element.of(type, Integer.parseInt(name));
        }
        // An Avro record is a mutable bean, whatever it is written as.
        TypeInformation<?> owner =
                type instanceof EncodedTypeInfo<?> encoded && encoded.getLibrary() == EncodedTypeInfo.Library.AVRO
                        ? encoded.byFields()
                        : type;
        int position = positionOf(owner, name);
        return generate(Shapes.of((CompositeType<?>) owner), position);
    }

    static int positionOf(TypeInformation<?> type, String name) {
        if (!(type instanceof CompositeType<?> composite)) {
            throw new InvalidTypesException("Cannot select the field \"" + name + "\" of " + type
                    + (type instanceof EncodedTypeInfo<?>
                            ? ", which is written in its own encoding. Select it with a function."
                            : ", which has no known fields. If erasure removed the type, state it with returns(...)."));
        }
        int position = composite.getFieldIndex(name);
        if (position < 0 && type instanceof TupleTypeInfo<?>) {
            position = composite.getFieldIndex("f" + name);
        }
        if (position < 0) {
            throw new InvalidTypesException(type + " has no field \"" + name + "\"; its fields are "
                    + Arrays.toString(composite.getFieldNames()) + ".");
        }
        return position;
    }

    @SuppressWarnings("unchecked")
    public static FieldAccessor<Object, Object> generate(Shape shape, int position) {
        Member member = shape.members().get(position);
        ClassBuilder builder = new ClassBuilder(
                MethodHandles.lookup(), GeneratedAccessor.class, shape.type().getTypeClass());
        builder.method(
                "get",
                methodType(Object.class, Object.class),
                body -> body.returns(member.read(builder, body.parameter(0)).boxed()));
        builder.method("with", methodType(Object.class, Object.class, Object.class), body -> {
            Expr owner = body.parameter(0);
            Expr replacement = body.parameter(1).unboxed(member.carrier());
            if (member.setter() != null && !shape.frozen()) {
                body.run(member.write(builder, owner, replacement));
                body.returns(owner);
                return;
            }
            List<Expr> values = new ArrayList<>();
            for (Member other : shape.members()) {
                values.add(other.read(builder, owner));
            }
            values.set(position, replacement);
            body.returns(shape.assemble(builder, body, values));
        });
        return (FieldAccessor<Object, Object>) builder.instantiate(member.type());
    }

    private record Whole(TypeInformation<Object> fieldType) implements FieldAccessor<Object, Object> {
        @Override
        public Object get(Object value) {
            return value;
        }

        @Override
        public Object with(Object value, Object field) {
            return field;
        }
    }

    private record Element(TypeInformation<Object> fieldType, int index) implements FieldAccessor<Object, Object> {
        @SuppressWarnings("unchecked")
        static Element of(TypeInformation<?> array, int index) {
            TypeInformation<?> component = array instanceof ObjectArrayTypeInfo<?, ?> objects
                    ? objects.getComponentInfo()
                    : TypeInformation.of(array.getTypeClass().getComponentType());
            return new Element((TypeInformation<Object>) component, index);
        }

        @Override
        public Object get(Object array) {
            return Array.get(array, Objects.checkIndex(index, Array.getLength(array)));
        }

        @Override
        public Object with(Object array, Object element) {
            Array.set(array, index, element);
            return array;
        }
    }

    private record Nested(FieldAccessor<Object, Object> outer, FieldAccessor<Object, Object> inner)
            implements FieldAccessor<Object, Object> {
        @Override
        public TypeInformation<Object> fieldType() {
            return inner.fieldType();
        }

        @Override
        public Object get(Object value) {
            return inner.get(outer.get(value));
        }

        @Override
        public Object with(Object value, Object field) {
            return outer.with(value, inner.with(outer.get(value), field));
        }
    }
}
