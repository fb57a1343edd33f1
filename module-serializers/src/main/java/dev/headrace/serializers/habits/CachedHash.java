package dev.headrace.serializers.habits;

import dev.headrace.serializers.bytecode.Code;
import dev.headrace.serializers.bytecode.Instruction;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** The fields in which a class keeps its hash. Such a hash may come from the identity of an enum or a class. */
public final class CachedHash {
    private final Map<Field, @Nullable Object> lazy = new LinkedHashMap<>();
    private @Nullable Field eager;
    private boolean eagerUsesClass;
    private @Nullable Method computing;
    private @Nullable Rerun rerun;

    private CachedHash() {}

    static @Nullable CachedHash of(Class<?> type, List<Field> fields) {

        Code hashCode = Code.find(type, "hashCode", "()I");
        CachedHash cache = new CachedHash();
        Set<Field> read = new HashSet<>();
        for (Code code : hashCode == null ? List.<Code>of() : hashCode.withCallees(type)) {
            read.addAll(code.fields(Opcodes.GETFIELD, type));
            // A getter that fills its field on first use holds state, and no cache.
            for (Field field : isAboutHashing(code.name()) ? code.fields(Opcodes.PUTFIELD, type) : Set.<Field>of()) {
                if (field.getType().isPrimitive() || field.getType() == Integer.class) {
                    cache.lazy.put(field, unusedValue(field, code.instructions(), type));
                }
            }
        }
        if (cache.lazy.isEmpty() && read.size() == 1 && fields.size() > 1) {
            cache.findEager(type, read.iterator().next(), fields);
        }
        return cache.lazy.isEmpty() && cache.eager == null ? null : cache;
    }

    private static boolean isAboutHashing(String name) {
        return name.toLowerCase(Locale.ROOT).contains("hash");
    }

    /** What the code takes for "not yet": the value that it tests the field for, or the opposite of a flag that it sets. */
    private static @Nullable Object unusedValue(Field field, List<Instruction> code, Class<?> type) {
        for (int i = 1; i + 1 < code.size(); i++) {
            if (!field.equals(code.get(i).fieldAmong(type))) {
                continue;
            }
            if (field.getType() == boolean.class) {
                if (code.get(i).opcode() == Opcodes.PUTFIELD && code.get(i - 1).isConstant()) {
                    return code.get(i - 1).opcode() == Opcodes.ICONST_0;
                }
            } else if (code.get(i).opcode() == Opcodes.GETFIELD && field.getType() == int.class) {
                List<Instruction> test = code.subList(i + 1, code.size()).stream()
                        .dropWhile(next -> next.isLoad() || next.isStore() || next.opcode() == Opcodes.DUP)
                        .toList();
                int opcode = test.get(0).opcode();
                if (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE) {
                    return 0;
                } else if (test.get(0).isConstant()
                        && (test.get(1).opcode() == Opcodes.IF_ICMPEQ
                                || test.get(1).opcode() == Opcodes.IF_ICMPNE)) {
                    return test.get(0).constant();
                }
            }
        }
        return initialValue(field, type);
    }

    private static @Nullable Object initialValue(Field field, Class<?> type) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            ConstructorFlow.Assignment assigned =
                    new ConstructorFlow(constructor).assignments().get(field);
            Supplier<@Nullable Object> initializer = assigned == null ? null : Initializers.of(field, assigned.code());
            if (initializer != null) {
                return initializer.get();
            }
        }
        return Array.get(Array.newInstance(field.getType(), 1), 0);
    }

    /** The one field that {@code hashCode} reads is a cache if a constructor computes it, and {@code equals} reads others. */
    private void findEager(Class<?> type, Field field, List<Field> fields) {
        Code equals = Code.find(type, "equals", "(Ljava/lang/Object;)Z");
        if (equals == null
                || !(field.getType() == int.class || isKotlinLazy(field))
                || equals.withCallees(type).stream()
                        .flatMap(code -> code.fields(Opcodes.GETFIELD, type).stream())
                        .allMatch(field::equals)) {
            return;
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            ConstructorFlow.Assignment assigned =
                    new ConstructorFlow(constructor).assignments().get(field);
            List<Instruction> code = assigned == null ? List.of() : assigned.code();
            if (assigned != null
                    && assigned.source().isDerived()
                    && !assigned.source().given()
                    && (isKotlinLazy(field)
                            || isAboutHashing(field.getName())
                            || code.stream().anyMatch(call -> isAboutHashing(call.name())))) {
                eager = field;
                Code callee = code.size() == 2 && code.get(0).isThis() ? Code.calledBy(code.get(1), type) : null;
                computing = callee == null ? computing : Reflection.method(callee.owner(), callee.name());
                eagerUsesClass |=
                        (callee == null ? code : callee.instructions()).stream().anyMatch(CachedHash::usesClass);
            }
        }
        rerun = eager == null
                ? null
                : Rerun.of(
                        type,
                        fields.stream()
                                .filter(other -> !other.equals(field) && !Reflection.isTransient(other))
                                .toList());
    }

    private static boolean isKotlinLazy(Field field) {
        return field.getType().getName().equals("kotlin.Lazy");
    }

    private static boolean usesClass(Instruction instruction) {
        return instruction.name().equals("getClass")
                || (instruction.opcode() == Opcodes.LDC && !instruction.isConstant());
    }

    /** The fields that {@code hashCode} fills, each with the value that stands for "not yet". */
    public Map<Field, @Nullable Object> lazyFields() {
        return lazy;
    }

    /** The field that a constructor fills, or null. */
    public @Nullable Field eagerField() {
        return eager;
    }

    /** Whether that field's value draws on the identity of a class. */
    public boolean eagerUsesClass() {
        return eagerUsesClass;
    }

    public boolean holds(Field field) {
        return lazy.containsKey(field) || field.equals(eager);
    }

    /** Makes the hash that of this JVM. One that no code can compute again is left as it is. */
    void refresh(Object instance) {
        for (Map.Entry<Field, @Nullable Object> field : lazy.entrySet()) {
            Reflection.set(field.getKey(), instance, field.getValue());
        }
        if (eager != null && computing != null) {
            Reflection.set(eager, instance, Reflection.call(computing, instance));
        } else if (eager != null && rerun != null) {
            Object twin = rerun.twinOf(instance);
            if (twin != null && rerun.agree(instance, twin)) {
                Reflection.set(eager, instance, Reflection.get(eager, twin));
            }
        }
    }
}
