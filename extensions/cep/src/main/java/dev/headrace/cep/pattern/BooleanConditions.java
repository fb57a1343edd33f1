package dev.headrace.cep.pattern;

/** Conditions with a fixed answer. */
public final class BooleanConditions {
    private BooleanConditions() {}

    public static <T> IterativeCondition<T> trueFunction() {
        return SimpleCondition.of(event -> true);
    }

    public static <T> IterativeCondition<T> falseFunction() {
        return SimpleCondition.of(event -> false);
    }
}
