package dev.headrace.serializers.shape;

import static dev.headrace.serializers.habits.Reflection.opened;

import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.ConstructorBinding;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.RowKind;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.spi.FallbackFactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Finds the handles of tuples, rows, records, classes and boxes. All reflection on users' classes happens here, once. */
public final class Shapes {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private Shapes() {}

    public static Shape of(CompositeType<?> type) {
        try {
            return type instanceof RowTypeInfo row ? ofRow(row) : ofClass(type);
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException(
                    "Cannot reach the fields of " + type.getTypeClass().getName() + ": " + e.getMessage(), e);
        }
    }

    private static Shape ofClass(CompositeType<?> type) throws ReflectiveOperationException {
        Class<?> owner = type.getTypeClass();
        Habits habits = Habits.of(owner);
        List<Field> fields = fields(type);
        List<Member> members = new ArrayList<>();
        boolean frozen = owner.isRecord()
                || !hasField(owner, modifiers -> !Modifier.isFinal(modifiers) || Modifier.isTransient(modifiers));
        for (int i = 0; i < fields.size(); i++) {
            members.add(member(fields.get(i), type.getTypeAt(i), habits));
        }
        for (Field carried : habits.carried()) {
            members.add(member(carried, TypeExtractor.createTypeInfo(carried.getGenericType()), habits));
        }
        Constructor<?> constructor =
                type instanceof PojoTypeInfo<?> pojo ? pojo.getConstructor() : owner.getDeclaredConstructor();
        MethodHandle plain = erased(LOOKUP.unreflectConstructor(opened(constructor)));
        MethodHandle handle = plain;
        List<Integer> arguments = new ArrayList<>();
        if (owner.isRecord()) {
            for (int i = 0; i < fields.size(); i++) {
                arguments.add(i);
            }
            handle = RecordGuard.around(constructor, handle, members);
        } else if (constructor.getParameterCount() > 0) {
            arguments = ConstructorBinding.of(constructor, fields);
        }
        Shape constructed = new Shape(
                type,
                List.copyOf(members),
                handle,
                handle.equals(plain) ? constructor : null,
                List.copyOf(arguments),
                frozen,
                habits,
                null);
        return owner.isRecord() || arguments.isEmpty() ? constructed : forValuesMadeBefore(constructed, constructor);
    }

    /** A constructor's logic is better not run on values that have been through it. Without the fallback it has to be. */
    private static Shape forValuesMadeBefore(Shape constructed, Constructor<?> constructor)
            throws ReflectiveOperationException {
        Habits habits = constructed.habits();
        if (habits.needsConstructor()) {
            return habits.needsSettledArguments() ? guarded(constructed, constructor) : constructed;
        }
        Optional<FallbackFactory> fallback = ConstructorCode.of(constructor).hasLogic()
                ? ServiceLoader.load(FallbackFactory.class, Shapes.class.getClassLoader())
                        .findFirst()
                : Optional.empty();
        if (fallback.isEmpty()) {
            return constructed;
        }
        MethodHandle blank = LOOKUP.findVirtual(Supplier.class, "get", MethodType.methodType(Object.class))
                .bindTo(fallback.get().blankInstances(constructor.getDeclaringClass()));
        return constructed.madeBy(blank, List.of());
    }

    private static Shape guarded(Shape shape, Constructor<?> constructor) throws ReflectiveOperationException {
        List<Member> taken =
                shape.arguments().stream().map(shape.members()::get).toList();
        return shape.madeBy(RecordGuard.around(constructor, shape.constructor(), taken), shape.arguments());
    }

    public static boolean hasTransientField(Class<?> type) {
        return hasField(type, Modifier::isTransient);
    }

    private static boolean hasField(Class<?> type, IntPredicate withModifiers) {
        for (Class<?> part = type; part != null; part = part.getSuperclass()) {
            for (Field field : part.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && withModifiers.test(field.getModifiers())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A row's members are its fields and then its kind, whose getter also checks that the row fits the type. */
    private static Shape ofRow(RowTypeInfo type) throws ReflectiveOperationException {
        MethodHandle getField =
                LOOKUP.bind(type, "getField", MethodType.methodType(Object.class, Row.class, int.class));
        MethodHandle setField =
                LOOKUP.bind(type, "setField", MethodType.methodType(void.class, Row.class, int.class, Object.class));
        String[] names = type.getFieldNames();
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < names.length; i++) {
            members.add(new Member(
                    names[i],
                    type.getTypeAt(i),
                    erased(MethodHandles.insertArguments(getField, 1, i)),
                    erased(MethodHandles.insertArguments(setField, 1, i)),
                    null));
        }
        MethodHandle getKind = MethodHandles.filterReturnValue(
                LOOKUP.bind(type, "fitting", MethodType.methodType(Row.class, Row.class)),
                LOOKUP.findVirtual(Row.class, "getKind", MethodType.methodType(RowKind.class)));
        MethodHandle setKind =
                LOOKUP.findVirtual(Row.class, "setKind", MethodType.methodType(void.class, RowKind.class));
        members.add(new Member("(kind)", TypeInformation.of(RowKind.class), erased(getKind), erased(setKind), null));
        return new Shape(
                type,
                List.copyOf(members),
                erased(LOOKUP.bind(type, "createRow", MethodType.methodType(Row.class))),
                null,
                List.of(),
                false,
                Habits.NONE,
                null);
    }

    /** A box is a frozen value with one primitive field. */
    public static Shape ofBox(TypeInformation<?> type) {
        Class<?> box = type.getTypeClass();
        Class<?> primitive = MethodType.methodType(box).unwrap().returnType();
        try {
            MethodHandle unbox =
                    LOOKUP.findVirtual(box, primitive.getName() + "Value", MethodType.methodType(primitive));
            MethodHandle valueOf = LOOKUP.findStatic(box, "valueOf", MethodType.methodType(box, primitive));
            return new Shape(
                    type,
                    List.of(new Member("value", type, erased(unbox), null, null)),
                    erased(valueOf),
                    null,
                    List.of(0),
                    true,
                    Habits.NONE,
                    null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(box.getName() + " is not a box.", e);
        }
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

    private static Member member(Field field, TypeInformation<?> type, Habits habits)
            throws ReflectiveOperationException {
        MethodHandle setter =
                field.getDeclaringClass().isRecord() ? null : erased(LOOKUP.unreflectSetter(opened(field)));
        CachedHash hash = habits.cachedHash();
        if (hash == null || !hash.lazyFields().containsKey(field)) {
            return new Member(field.getName(), type, getter(field), setter, field);
        }
        // Written as it is before its first use, so that equal values have equal bytes.
        MethodHandle unused =
                MethodHandles.constant(field.getType(), hash.lazyFields().get(field));
        return new Member(
                field.getName(), type, erased(MethodHandles.dropArguments(unused, 0, Object.class)), setter, field);
    }

    public static MethodHandle getter(Field field) throws ReflectiveOperationException {
        Class<?> owner = field.getDeclaringClass();
        // The field skips whatever an explicit accessor does; the accessor serves a package that is only exported.
        return erased(
                owner.isRecord() && !field.trySetAccessible()
                        ? LOOKUP.unreflect(opened(owner.getMethod(field.getName())))
                        : LOOKUP.unreflectGetter(opened(field)));
    }

    private static MethodHandle erased(MethodHandle handle) {
        return handle.asFixedArity().asType(handle.type().erase());
    }
}
