package dev.headrace.serializers.evolution;

import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.types.FormerName;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the fields of a stored class with today's, by name, and refuses what looks like an undeclared rename. */
final class FieldMatching {
    static final int REMOVED = -1;

    /**
     * One of today's fields.
     *
     * @param field null in a row
     */
    record Current(String label, Class<?> type, @Nullable Field field) {
        private @Nullable FormerName formerName() {
            return field == null ? null : field.getAnnotation(FormerName.class);
        }
    }

    private FieldMatching() {}

    static String nameIn(String label) {
        return label.substring(label.indexOf('.') + 1);
    }

    /** For each stored field, the position of today's, or {@link #REMOVED}. */
    static int[] match(
            List<String> labels, List<String> classNames, List<Current> fields, String path, List<String> problems) {
        int[] targets = new int[labels.size()];
        Arrays.fill(targets, REMOVED);
        boolean[] taken = new boolean[fields.size()];
        // A declared rename comes first, since its old name may have passed to another field; but not once it has
        // happened.
        pair(labels, fields, targets, taken, (label, field) -> {
            FormerName former = field.formerName();
            return former != null && List.of(former.value()).contains(nameIn(label)) && !labels.contains(field.label());
        });
        pair(labels, fields, targets, taken, (label, field) -> label.equals(field.label()));
        pair(labels, fields, targets, taken, (label, field) -> nameIn(label).equals(nameIn(field.label())));

        for (int stored = 0; stored < targets.length; stored++) {
            for (int added = 0; targets[stored] == REMOVED && added < taken.length; added++) {
                Current field = fields.get(added);
                if (!taken[added] && field.formerName() == null && resemble(classNames.get(stored), field.type())) {
                    problems.add(
                            ("%1$s.%2$s is gone and %1$s.%3$s is new, which looks like a rename. If it is, annotate %3$s with "
                                            + "@FormerName(\"%2$s\"); if not, with @FormerName({}).")
                                    .formatted(path, nameIn(labels.get(stored)), nameIn(field.label())));
                }
            }
        }
        return targets;
    }

    private static void pair(
            List<String> labels,
            List<Current> fields,
            int[] targets,
            boolean[] taken,
            java.util.function.BiPredicate<String, Current> same) {
        for (int stored = 0; stored < targets.length; stored++) {
            for (int i = 0; targets[stored] == REMOVED && i < taken.length; i++) {
                if (!taken[i] && same.test(labels.get(stored), fields.get(i))) {
                    targets[stored] = i;
                    taken[i] = true;
                }
            }
        }
    }

    private static boolean resemble(String storedClass, Class<?> type) {
        Class<?> builtIn = Widening.builtIn(storedClass);
        return isOrWas(type, storedClass) || (builtIn != null && Widening.between(builtIn, Expr.boxOf(type)) != null);
    }

    /** Whether the class has, or declares that it had, this name. */
    static boolean isOrWas(Class<?> type, String name) {
        FormerName former = type.getAnnotation(FormerName.class);
        return type.getName().equals(name)
                || (former != null && List.of(former.value()).contains(name));
    }
}
