package dev.headrace.serializers.habits;

import dev.headrace.serializers.bytecode.Code;
import dev.headrace.serializers.bytecode.Instruction;
import dev.headrace.types.FormerName;
import dev.headrace.types.InvalidTypesException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * The instances that a class keeps in static fields, where its identity is what counts: singletons, Kotlin's and Scala's
 * objects, and enumerations written by hand. They are stored by the field's name.
 */
public final class Constants {
    /** A static field, and for one that is filled on first use the method that fills it. */
    private record Place(Field field, @Nullable Method filler) {}

    private final Class<?> type;
    private final List<Place> places;
    private final boolean closed;

    // Read on first use, since that initializes the classes. A race only repeats the work.
    private volatile @Nullable IdentityHashMap<Object, String> names;

    private Constants(Class<?> type, List<Place> places, boolean closed) {
        this.type = type;
        this.places = places;
        this.closed = closed;
    }

    static @Nullable Constants of(Class<?> type, List<Field> fields) {
        if (type.getName().endsWith("$")) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals("MODULE$")) {
                    return new Constants(type, List.of(new Place(field, null)), true);
                }
            }
        }
        if (!hasOnlyPrivateConstructors(type)) {
            return null;
        }
        try {
            return search(type, areFinal(fields));
        } catch (LinkageError e) {
            // A neighbour names a class that is not there.
            return null;
        }
    }

    static boolean areFinal(List<Field> fields) {
        return fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
    }

    private static boolean hasOnlyPrivateConstructors(Class<?> type) {
        if (type.isAnonymousClass()) {
            return type.getEnclosingMethod() == null && type.getEnclosingConstructor() == null;
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (!Modifier.isPrivate(constructor.getModifiers()) && !constructor.isSynthetic()) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Constants search(Class<?> type, boolean frozen) {
        List<Class<?>> holders = new ArrayList<>(List.of(type));
        Collections.addAll(holders, type.getDeclaredClasses());
        // A mutable object in a field of the class around it is more likely a sample than a constant.
        if (frozen && type.getEnclosingClass() != null) {
            holders.add(type.getEnclosingClass());
        }
        List<Place> places = new ArrayList<>();
        for (Class<?> holder : holders) {
            Arrays.stream(holder.getDeclaredFields())
                    .filter(field -> Modifier.isStatic(field.getModifiers()) && mayHold(field.getType(), type))
                    .sorted(Comparator.comparing(Field::getName))
                    .map(field -> new Place(field, fillerOf(field)))
                    .filter(place -> place.filler() != null
                            || Modifier.isFinal(place.field().getModifiers()))
                    .forEach(places::add);
        }
        if (places.isEmpty()) {
            return null;
        }
        boolean closed = isMadeOnlyFor(places, type);
        return closed || (frozen && !Habits.overridesEquals(type)) ? new Constants(type, places, closed) : null;
    }

    private static boolean mayHold(Class<?> declared, Class<?> type) {
        return declared != Object.class && declared.isAssignableFrom(type);
    }

    private static @Nullable Method fillerOf(Field field) {
        Class<?> holder = field.getDeclaringClass();
        for (Code code : Modifier.isFinal(field.getModifiers()) ? List.<Code>of() : Code.of(holder)) {
            Method method = code.descriptor().startsWith("()L") ? Reflection.method(holder, code.name()) : null;
            if (method != null
                    && Modifier.isStatic(method.getModifiers())
                    && method.getReturnType().isAssignableFrom(field.getType())
                    && fillsIfEmpty(code, field)) {
                return method;
            }
        }
        return null;
    }

    /** The field is looked at before it is set. */
    private static boolean fillsIfEmpty(Code code, Field field) {
        List<Integer> uses = code.instructions().stream()
                .filter(instruction -> field.equals(instruction.fieldAmong(field.getDeclaringClass())))
                .map(Instruction::opcode)
                .toList();
        return uses.indexOf(Opcodes.PUTSTATIC) > 0
                && code.instructions().stream()
                        .anyMatch(jump -> jump.opcode() == Opcodes.IFNONNULL || jump.opcode() == Opcodes.IFNULL);
    }

    /** Whether all the code that can reach the constructor calls it only in a class's initializer or in a filler. */
    private static boolean isMadeOnlyFor(List<Place> places, Class<?> type) {
        Set<Class<?>> nest = new LinkedHashSet<>(List.of(type.getNestMembers()));
        for (Class<?> around = type; around != null; around = around.getEnclosingClass()) {
            nest.add(around);
            Collections.addAll(nest, around.getDeclaredClasses());
        }
        return !Code.of(type).isEmpty()
                && nest.stream()
                        .flatMap(member -> Code.of(member).stream())
                        .filter(code -> !code.name().equals("<clinit>") && !isFiller(code, places))
                        .flatMap(code -> code.instructions().stream())
                        .noneMatch(instruction -> makes(instruction, type));
    }

    private static boolean isFiller(Code code, List<Place> places) {
        return code.descriptor().startsWith("()")
                && places.stream()
                        .map(Place::filler)
                        .anyMatch(filler -> filler != null
                                && filler.getDeclaringClass() == code.owner()
                                && filler.getName().equals(code.name()));
    }

    private static boolean makes(Instruction instruction, Class<?> type) {
        if (instruction.constant() instanceof List<?> arguments) {
            return arguments.stream()
                    .anyMatch(argument -> argument instanceof Handle handle
                            && handle.getTag() == Opcodes.H_NEWINVOKESPECIAL
                            && handle.getOwner().equals(Type.getInternalName(type)));
        }
        return (instruction.opcode() == Opcodes.NEW || instruction.name().equals("clone"))
                && (instruction.names(type) || (instruction.names(Object.class) && instruction.isCall()));
    }

    /** Whether the class's own code makes no other instances. */
    public boolean isClosed() {
        return closed;
    }

    /** The name of the field that holds this very object, or null. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable String nameOf(Object value) {
        String name = names().get(value);
        for (int i = 0; name == null && i < places.size(); i++) {
            Place place = places.get(i);
            if (place.filler() != null && Reflection.get(place.field(), null) == value) {
                name = place.field().getName();
            }
        }
        return name;
    }

    private IdentityHashMap<Object, String> names() {
        IdentityHashMap<Object, String> known = names;
        if (known == null) {
            known = new IdentityHashMap<>();
            for (Place place : places) {
                Object value = place.filler() == null ? valueAt(place) : null;
                if (value != null) {
                    known.putIfAbsent(value, place.field().getName());
                }
            }
            names = known;
        }
        return known;
    }

    /** Throws {@link InvalidTypesException} if there is none. */
    public Object named(String name) {
        for (boolean former : new boolean[] {false, true}) {
            for (Place place : places) {
                Object value = (former
                                ? wasNamed(place.field(), name)
                                : name.equals(place.field().getName()))
                        ? valueAt(place)
                        : null;
                if (value != null) {
                    return value;
                }
            }
        }
        throw missing(type, name);
    }

    static InvalidTypesException missing(Class<?> type, String name) {
        return new InvalidTypesException("The stored data holds the constant " + name + " of " + type.getName()
                + ", which no longer exists. Put it back, or name it in the @FormerName of its successor.");
    }

    private static boolean wasNamed(Field field, String name) {
        FormerName former = field.getAnnotation(FormerName.class);
        return former != null && List.of(former.value()).contains(name);
    }

    private @Nullable Object valueAt(Place place) {
        Object value =
                place.filler() == null ? Reflection.get(place.field(), null) : Reflection.call(place.filler(), null);
        return value != null && value.getClass() == type ? value : null;
    }

    public List<Object> all() {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> all = new ArrayList<>();
        for (Place place : places) {
            Object value = valueAt(place);
            if (value != null && seen.add(value)) {
                all.add(value);
            }
        }
        return all;
    }

    /** The one constant that an instance, rebuilt from stored fields, can have been; or the instance. */
    Object recognize(Object rebuilt, List<Field> fields) {
        // Even a closed class may have other instances, which a library has made by reflection.
        List<Object> candidates = all();
        for (Field field : fields) {
            Object stored = Reflection.get(field, rebuilt);
            candidates.removeIf(constant -> !Objects.deepEquals(Reflection.get(field, constant), stored));
        }
        return candidates.size() == 1 ? candidates.get(0) : rebuilt;
    }
}
