package dev.headrace.serializers.shape;

import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Finds the handles of tuples, records, classes and boxes. All reflection on users' classes happens here, once. */
public final class Shapes {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private Shapes() {}

    public static Shape of(CompositeType<?> type) {
        Class<?> owner = type.getTypeClass();
        try {
            List<Field> fields = fields(type);
            List<Member> members = new ArrayList<>();
            for (int i = 0; i < fields.size(); i++) {
                members.add(member(fields.get(i), type.getTypeAt(i)));
            }
            Class<?>[] parameters = new Class<?>[owner.isRecord() ? fields.size() : 0];
            for (int i = 0; i < parameters.length; i++) {
                parameters[i] = fields.get(i).getType();
            }
            MethodHandle constructor = LOOKUP.unreflectConstructor(opened(owner.getDeclaredConstructor(parameters)));
            return new Shape(type, List.copyOf(members), erased(constructor), owner.isRecord());
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException("Cannot reach the fields of " + owner.getName() + ": " + e.getMessage(), e);
        }
    }

    /** A box is a frozen value with one primitive field. */
    public static Shape ofBox(TypeInformation<?> type) {
        Class<?> box = type.getTypeClass();
        Class<?> primitive = primitiveOf(type);
        try {
            MethodHandle unbox =
                    LOOKUP.findVirtual(box, primitive.getName() + "Value", MethodType.methodType(primitive));
            MethodHandle valueOf = LOOKUP.findStatic(box, "valueOf", MethodType.methodType(box, primitive));
            return new Shape(type, List.of(new Member("value", type, erased(unbox), null)), erased(valueOf), true);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(box.getName() + " is not a box.", e);
        }
    }

    /** The primitive that the type boxes, or {@code Object}. */
    public static Class<?> primitiveOf(TypeInformation<?> type) {
        Class<?> unboxed = MethodType.methodType(type.getTypeClass()).unwrap().returnType();
        return unboxed.isPrimitive() && unboxed != void.class ? unboxed : Object.class;
    }

    private static List<Field> fields(CompositeType<?> type) throws NoSuchFieldException {
        List<Field> fields = new ArrayList<>();
        if (type instanceof PojoTypeInfo<?> pojo) {
            for (PojoField field : pojo.getFields()) {
                fields.add(field.getField());
            }
        } else {
            for (String name : type.getFieldNames()) {
                fields.add(type.getTypeClass().getField(name));
            }
        }
        return fields;
    }

    private static Member member(Field field, TypeInformation<?> type) throws ReflectiveOperationException {
        Class<?> owner = field.getDeclaringClass();
        if (!owner.isRecord()) {
            return new Member(
                    field.getName(),
                    type,
                    erased(LOOKUP.unreflectGetter(opened(field))),
                    erased(LOOKUP.unreflectSetter(field)));
        }
        // The field skips whatever an explicit accessor does; the accessor serves a package that is only exported.
        MethodHandle getter = field.trySetAccessible()
                ? LOOKUP.unreflectGetter(field)
                : LOOKUP.unreflect(opened(owner.getMethod(field.getName())));
        return new Member(field.getName(), type, erased(getter), null);
    }

    private static <T extends AccessibleObject & java.lang.reflect.Member> T opened(T member) {
        if (!member.trySetAccessible()) {
            Class<?> owner = member.getDeclaringClass();
            throw new InvalidTypesException(("Cannot serialize %1$s: module %2$s does not open package %3$s. "
                            + "Add \"opens %3$s to dev.headrace.serializers;\" to its module-info.java.")
                    .formatted(owner.getName(), owner.getModule().getName(), owner.getPackageName()));
        }
        return member;
    }

    private static MethodHandle erased(MethodHandle handle) {
        return handle.asFixedArity().asType(handle.type().erase());
    }
}
