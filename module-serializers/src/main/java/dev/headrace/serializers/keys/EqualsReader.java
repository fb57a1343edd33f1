package dev.headrace.serializers.keys;

import dev.headrace.serializers.bytecode.Code;
import dev.headrace.serializers.bytecode.Instruction;
import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.habits.Reflection;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields in which two instances must agree for a class's {@code equals} to say yes. It follows every way
 * through the method, and keeps a field only if each way that may end in true has found it equal on both sides.
 */
final class EqualsReader {
    private static final int MOST_STEPS = 200_000;
    private static final Set<String> TRUE_IF_SAME = Set.of("equals", "deepEquals", "areEqual", "equal");
    private static final Set<String> KEEPING = Set.of("doubleToLongBits", "floatToIntBits", "valueOf");

    /**
     * @param fields those that are sure to be equal, in the order of their names
     * @param nothingElse whether it looks at no other field, caches aside
     */
    record Compared(List<Field> fields, boolean nothingElse) {}

    /** What is known of an operand. */
    private sealed interface Value {}

    private enum Plain implements Value {
        THIS,
        OTHER,
        FALSE,
        TRUE,
        UNKNOWN
    }

    private record FieldOf(Value owner, Field field) implements Value {}

    /** An int that is zero (or with {@code whenZero} false, that is not) only if the fields are equal. */
    private record Verdict(Set<Field> fields, boolean whenZero) implements Value {}

    /** One way through the code. Its parts are never changed once it is queued. */
    private record Way(
            int position, List<Value> stack, Map<Integer, Value> variables, Set<Field> equal, Set<Value> nulls) {
        Way at(int next) {
            return new Way(
                    next, new ArrayList<>(stack), new HashMap<>(variables), new HashSet<>(equal), new HashSet<>(nulls));
        }

        Value pop() {
            return stack.remove(stack.size() - 1);
        }

        void agree(Set<Field> fields) {
            equal.addAll(fields);
            nulls.removeIf(value -> equal.contains(((FieldOf) value).field()));
        }
    }

    private final Class<?> type;
    private final Class<?> declaring;
    private final Set<Field> read = new HashSet<>();
    private int steps;

    private EqualsReader(Class<?> type, Class<?> declaring) {
        this.type = type;
        this.declaring = declaring;
    }

    static Compared of(Class<?> type) {
        Code equals = Code.find(type, "equals", "(Ljava/lang/Object;)Z");
        if (equals == null || equals.owner() != OwnHashCodes.equalsIsFrom(type)) {
            return new Compared(List.of(), false);
        }
        EqualsReader reader = new EqualsReader(type, equals.owner());
        CachedHash hash = Habits.of(type).cachedHash();
        Predicate<Field> counts = field -> hash == null || !hash.holds(field);
        List<Field> fields = reader.follow(equals, List.of(Plain.OTHER), 0).stream()
                .filter(field -> counts.test(field) && !Reflection.isTransient(field))
                .sorted(Comparator.comparing(Field::toString))
                .toList();
        return new Compared(
                fields, !fields.isEmpty() && reader.read.stream().filter(counts).allMatch(fields::contains));
    }

    /** The fields that are equal whenever the method returns true; none if its code is beyond this reader. */
    private Set<Field> follow(Code code, List<Value> arguments, int depth) {
        Map<Integer, Value> variables = new HashMap<>(Map.of(0, Plain.THIS));
        for (int i = 0; i < arguments.size(); i++) {
            variables.put(code.parameterSlots()[i], arguments.get(i));
        }
        Deque<Way> open = new ArrayDeque<>(List.of(new Way(0, List.of(), variables, Set.of(), Set.of())));
        Set<Way> seen = new HashSet<>();
        Set<Field> always = null;
        while (!open.isEmpty()) {
            Way before = open.pop();
            Instruction instruction = code.instructions().get(before.position());
            if (++steps > MOST_STEPS) {
                return Set.of();
            } else if (!seen.add(before)) {
                continue;
            }
            Way way = before.at(before.position() + 1);
            if (instruction.opcode() == Opcodes.IRETURN) {
                if (mayBe(true, way.pop(), way)) {
                    way.equal().retainAll(always == null ? way.equal() : always);
                    always = way.equal();
                }
            } else if (instruction.isJump()) {
                branch(instruction, way, open);
            } else if (instruction.opcode() != Opcodes.ATHROW) {
                if (!step(instruction, way, depth)) {
                    return Set.of();
                }
                open.push(way);
            }
        }
        return always == null ? Set.of() : always;
    }

    /** Whether the int can be other than zero, or zero; and if so, notes what follows from that. */
    private static boolean mayBe(boolean nonZero, Value value, Way way) {
        if (value instanceof Verdict verdict && verdict.whenZero() != nonZero) {
            way.agree(verdict.fields());
        }
        return value != (nonZero ? Plain.FALSE : Plain.TRUE);
    }

    private void branch(Instruction jump, Way way, Deque<Way> open) {
        int opcode = jump.opcode();
        boolean takesTwo = opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE;
        Value last = opcode == Opcodes.GOTO ? Plain.UNKNOWN : way.pop();
        Value first = takesTwo ? way.pop() : Plain.UNKNOWN;
        Way jumped = way.at(jump.number());
        boolean jumpsIfSame = Set.of(Opcodes.IFEQ, Opcodes.IF_ICMPEQ, Opcodes.IF_ACMPEQ, Opcodes.IFNULL)
                .contains(opcode);
        Way same = jumpsIfSame ? jumped : way;
        Way different = jumpsIfSame ? way : jumped;
        boolean followsSame = opcode != Opcodes.GOTO;
        boolean followsDifferent = true;
        switch (opcode) {
            case Opcodes.IFEQ, Opcodes.IFNE -> {
                followsSame = mayBe(false, last, same);
                followsDifferent = mayBe(true, last, different);
            }
            case Opcodes.IF_ICMPEQ, Opcodes.IF_ICMPNE, Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE -> {
                same.agree(pair(first, last));
                // An instance agrees with itself in every field.
                followsSame = !areBothSides(first, last);
            }
            case Opcodes.IFNULL, Opcodes.IFNONNULL -> {
                if (last instanceof FieldOf part) {
                    same.nulls().add(part);
                    Value twin = new FieldOf(part.owner() == Plain.THIS ? Plain.OTHER : Plain.THIS, part.field());
                    same.agree(same.nulls().contains(twin) ? Set.of(part.field()) : Set.of());
                }
            }
            default -> {}
        }
        if (followsSame) {
            open.push(same);
        }
        if (followsDifferent) {
            open.push(different);
        }
    }

    private static boolean areBothSides(Value first, Value second) {
        return first != second && Stream.of(first, second).allMatch(side -> side == Plain.THIS || side == Plain.OTHER);
    }

    /** The field, if these are its two sides. */
    private static Set<Field> pair(Value first, Value second) {
        return first instanceof FieldOf one
                        && second instanceof FieldOf other
                        && one.field().equals(other.field())
                        && one.owner() != other.owner()
                ? Set.of(one.field())
                : Set.of();
    }

    /** Returns false for an instruction that it does not know. A long or a double counts as one operand. */
    private boolean step(Instruction instruction, Way way, int depth) {
        int opcode = instruction.opcode();
        List<Value> stack = way.stack();
        if (instruction.isLoad()) {
            stack.add(way.variables().getOrDefault(instruction.number(), Plain.UNKNOWN));
        } else if (instruction.isStore()) {
            way.variables().put(instruction.number(), way.pop());
        } else if (instruction.isCall()) {
            call(instruction, way, depth);
        } else if (opcode == Opcodes.ICONST_0 || opcode == Opcodes.ICONST_1) {
            stack.add(opcode == Opcodes.ICONST_0 ? Plain.FALSE : Plain.TRUE);
        } else if (opcode <= Opcodes.LDC || opcode == Opcodes.GETSTATIC || opcode == Opcodes.NEW) {
            stack.add(Plain.UNKNOWN);
        } else if (opcode == Opcodes.GETFIELD) {
            stack.add(fieldOf(way.pop(), instruction.fieldAmong(type)));
        } else if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
            stack.add(new Verdict(pair(way.pop(), way.pop()), true));
        } else if (opcode == Opcodes.DUP) {
            stack.add(stack.get(stack.size() - 1));
        } else if (opcode == Opcodes.POP || opcode == Opcodes.INSTANCEOF) {
            way.pop();
            stack.addAll(opcode == Opcodes.POP ? List.of() : List.of(Plain.UNKNOWN));
        } else {
            return opcode == Opcodes.CHECKCAST;
        }
        return true;
    }

    private Value fieldOf(Value owner, @Nullable Field field) {
        if (field == null || (owner != Plain.THIS && owner != Plain.OTHER)) {
            return Plain.UNKNOWN;
        }
        read.add(field);
        return new FieldOf(owner, field);
    }

    private void call(Instruction call, Way way, int depth) {
        int count = call.argumentCount() + (call.opcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        List<Value> top =
                way.stack().subList(way.stack().size() - count, way.stack().size());
        List<Value> operands = List.copyOf(top);
        top.clear();
        if (!call.returnsNothing()) {
            way.stack().add(resultOf(call, operands, depth));
        }
    }

    private Value resultOf(Instruction call, List<Value> operands, int depth) {
        boolean isStatic = call.opcode() == Opcodes.INVOKESTATIC;
        Code own = isStatic ? null : Code.calledBy(call, type);
        if (own != null && (operands.get(0) == Plain.THIS || operands.get(0) == Plain.OTHER)) {
            // Instances of two subclasses may be equal, and each may have a getter of its own.
            if (own.instructions().size() == 3
                    && own.instructions().get(0).isThis()
                    && own.owner().isAssignableFrom(declaring)) {
                return fieldOf(operands.get(0), own.instructions().get(1).fieldAmong(type));
            }
            if (operands.get(0) == Plain.THIS
                    && operands.contains(Plain.OTHER)
                    && call.descriptor().endsWith(")Z")
                    && depth < 8) {
                return new Verdict(follow(own, operands.subList(1, operands.size()), depth + 1), false);
            }
            own.withCallees(type).stream()
                    .filter(callee ->
                            !callee.name().equals("hashCode") && !own.name().equals("hashCode"))
                    .forEach(callee -> read.addAll(callee.fields(Opcodes.GETFIELD, type)));
            return Plain.UNKNOWN;
        }
        boolean library = call.owner().startsWith("java/")
                || call.owner().equals("kotlin/jvm/internal/Intrinsics")
                || call.owner().equals("scala/runtime/BoxesRunTime")
                || call.owner().endsWith("common/base/Objects");
        boolean ownEquals =
                !isStatic && call.name().equals("equals") && call.descriptor().equals("(Ljava/lang/Object;)Z");
        if (operands.size() == 2 && (ownEquals || (isStatic && library && TRUE_IF_SAME.contains(call.name())))) {
            return new Verdict(pair(operands.get(0), operands.get(1)), false);
        }
        if (isStatic
                && call.owner().startsWith("java/lang/")
                && operands.size() == 2
                && call.name().equals("compare")) {
            return new Verdict(pair(operands.get(0), operands.get(1)), true);
        }
        boolean keeps = isStatic
                && call.owner().startsWith("java/lang/")
                && operands.size() == 1
                && KEEPING.contains(call.name())
                && Type.getArgumentTypes(call.descriptor())[0].getSort() < Type.ARRAY;
        return keeps ? operands.get(0) : Plain.UNKNOWN;
    }
}
