package dev.headrace.serializers.habits;

import dev.headrace.serializers.bytecode.Code;
import dev.headrace.serializers.bytecode.Instruction;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Follows a constructor statement by statement, into the methods of its own class, to see what each field is made
 * of. A statement ends where the operand stack is empty, and includes the condition before it.
 */
final class ConstructorFlow {
    /** These give back their argument, or something equal to it. */
    private static final Set<String> PASSING = Set.of(
            "requireNonNull",
            "checkNotNull",
            "checkNotNullExpressionValue",
            "copyOf",
            "clone",
            "intern",
            "unmodifiableList",
            "unmodifiableSet",
            "unmodifiableMap",
            "unmodifiableCollection");

    private static final List<String> CHANGING = List.of(
            "add",
            "put",
            "set",
            "remove",
            "retain",
            "replaceAll",
            "clear",
            "sort",
            "reverse",
            "shuffle",
            "append",
            "insert",
            "push",
            "pop",
            "offer",
            "poll",
            "merge",
            "compute",
            "increment",
            "fill");

    /**
     * What a value is made of.
     *
     * @param parameters positions among those of the constructor
     * @param fromFields whether it draws on the instance's fields or methods
     * @param given whether it is one parameter, as it was passed
     */
    record Source(Set<Integer> parameters, boolean fromFields, boolean given) {
        static final Source NOTHING = new Source(Set.of(), false, false);

        boolean isDerived() {
            return fromFields || !parameters.isEmpty();
        }

        Source and(Source other) {
            Set<Integer> both = new HashSet<>(parameters);
            both.addAll(other.parameters);
            return new Source(both, fromFields || other.fromFields, false);
        }
    }

    /** All that is put into one field. {@code code} computes it, and is empty if there is more than one statement. */
    record Assignment(Source source, List<Instruction> code) {}

    private final Class<?> type;
    private final Map<Field, Assignment> assignments = new LinkedHashMap<>();
    private final Set<Code> entered = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean changesArguments;

    ConstructorFlow(Constructor<?> constructor) {
        type = constructor.getDeclaringClass();
        List<Source> parameters = new ArrayList<>();
        for (int i = 0; i < constructor.getParameterCount(); i++) {
            parameters.add(new Source(Set.of(i), false, true));
        }
        follow(Code.of(constructor), parameters);
    }

    Map<Field, Assignment> assignments() {
        return assignments;
    }

    /** Whether it may change the objects that it is given. */
    boolean changesArguments() {
        return changesArguments;
    }

    private void follow(@Nullable Code code, List<Source> arguments) {
        if (code == null || !entered.add(code)) {
            return;
        }
        Map<Integer, Source> variables = new HashMap<>();
        int[] slots = code.parameterSlots();
        for (int i = 0; i < slots.length; i++) {
            variables.put(slots[i], arguments.get(i));
        }
        List<Instruction> all = code.instructions();
        Map<Integer, Integer> heightAtTarget = new HashMap<>();
        int height = 0;
        int start = 0;
        for (int end = 0; end < all.size(); end++) {
            Instruction last = all.get(end);
            // Only an exception's handler starts with an operand that no instruction has pushed.
            height = Math.max(0, heightAtTarget.getOrDefault(end, height) + last.stackChange());
            if (last.isJump()) {
                heightAtTarget.put(last.number(), height);
            } else if (height == 0 || last.opcode() == Opcodes.PUTFIELD) {
                perform(last, all.subList(start, end), variables);
                start = height == 0 ? end + 1 : start;
            }
        }
    }

    private void perform(Instruction last, List<Instruction> operands, Map<Integer, Source> variables) {
        boolean onThis = !operands.isEmpty() && operands.get(0).isThis();
        Field field = last.opcode() == Opcodes.PUTFIELD ? last.fieldAmong(type) : null;
        Code callee = last.opcode() == Opcodes.INVOKESTATIC ? null : Code.calledBy(last, type);
        if (field != null || callee != null) {
            List<Instruction> code = onThis ? operands.subList(1, operands.size()) : operands;
            if (field != null) {
                assign(field, new Assignment(sourceOf(code, variables), code));
            } else {
                follow(callee, argumentsOf(last, code, variables));
            }
            return;
        }
        Source source = sourceOf(operands, variables);
        if (last.isStore()) {
            Source before = variables.get(last.number());
            variables.put(last.number(), before == null ? source : before.and(source));
        } else if (last.opcode() == Opcodes.IINC) {
            variables.computeIfPresent(last.number(), (slot, before) -> before.and(Source.NOTHING));
        } else if (changesSomething(last, operands)) {
            noteChange(operands, source, variables);
        }
    }

    private void assign(Field field, Assignment assignment) {
        assignments.merge(
                field,
                assignment,
                (first, second) -> new Assignment(first.source().and(second.source()), List.of()));
    }

    private List<Source> argumentsOf(Instruction call, List<Instruction> code, Map<Integer, Source> variables) {
        if (code.size() == call.argumentCount()) {
            return code.stream().map(one -> sourceOf(List.of(one), variables)).toList();
        }
        return Collections.nCopies(
                call.argumentCount(), sourceOf(code, variables).and(Source.NOTHING));
    }

    private static boolean changesSomething(Instruction last, List<Instruction> operands) {
        return last.opcode() == Opcodes.PUTFIELD
                || (last.opcode() >= Opcodes.IASTORE && last.opcode() <= Opcodes.SASTORE)
                || Stream.concat(operands.stream(), Stream.of(last))
                        .anyMatch(call -> call.isCall() && CHANGING.stream().anyMatch(call.name()::startsWith));
    }

    /** The object that is changed is the statement's first operand, after any condition. */
    private void noteChange(List<Instruction> operands, Source source, Map<Integer, Source> variables) {
        int first = 0;
        for (int i = 0; i < operands.size(); i++) {
            first = operands.get(i).isJump() ? i + 1 : first;
        }
        if (first + 1 >= operands.size()) {
            changesArguments |= source.isDerived();
            return;
        }
        Instruction target = operands.get(first);
        Field field = target.isThis() ? operands.get(first + 1).fieldAmong(type) : null;
        Source variable = target.isLoad() ? variables.get(target.number()) : null;
        if (field != null) {
            Assignment before = assignments.get(field);
            changesArguments |= before != null && before.source().given();
            assign(field, new Assignment(source, List.of()));
        } else if (variable != null) {
            changesArguments |= variable.given();
            variables.put(target.number(), variable.and(source));
        }
    }

    private Source sourceOf(List<Instruction> code, Map<Integer, Source> variables) {
        Source all = Source.NOTHING;
        int loads = 0;
        boolean given = true;
        for (Instruction instruction : code) {
            if (instruction.isThis()) {
                all = all.and(new Source(Set.of(), true, false));
                given = false;
            } else if (instruction.isLoad()) {
                Source variable = variables.getOrDefault(instruction.number(), Source.NOTHING);
                all = all.and(variable);
                given &= variable.given();
                loads++;
            } else {
                given &= passesOn(instruction);
            }
        }
        return new Source(all.parameters(), all.fromFields(), given && loads == 1);
    }

    private static boolean passesOn(Instruction instruction) {
        boolean copiesContainer = instruction.owner().startsWith("java/util/")
                && (instruction.opcode() == Opcodes.NEW
                        || instruction.descriptor().equals("(Ljava/util/Collection;)V")
                        || instruction.descriptor().equals("(Ljava/util/Map;)V"));
        return copiesContainer
                || PASSING.contains(instruction.name())
                || instruction.constant() instanceof String
                || instruction.opcode() == Opcodes.CHECKCAST
                || instruction.opcode() == Opcodes.DUP;
    }
}
