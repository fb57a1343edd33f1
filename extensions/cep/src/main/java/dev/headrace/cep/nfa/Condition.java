package dev.headrace.cep.nfa;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.cep.pattern.SimpleCondition;
import java.io.Serializable;
import java.util.Set;

/** What a step asks of an event. Those of a pattern written in Java are serializable; a rule's are made where it runs. */
public interface Condition {
    static Condition any() {
        return new Subtype(Object.class);
    }

    @SuppressWarnings("unchecked")
    static Condition of(IterativeCondition<?> condition) {
        return new Single((IterativeCondition<Object>) requireNonNull(condition, "A condition cannot be null."));
    }

    boolean holds(Object event, IterativeCondition.Context<Object> context) throws Exception;

    /** Whether the event alone decides. */
    boolean isSimple();

    /** Adds the users' functions, which may be rich. */
    default void addFunctionsTo(Set<Object> functions) {}

    /** One of a user's. */
    record Single(IterativeCondition<Object> function) implements Condition, Serializable {
        @Override
        public boolean holds(Object event, IterativeCondition.Context<Object> context) throws Exception {
            return function.filter(event, context);
        }

        @Override
        public boolean isSimple() {
            return function instanceof SimpleCondition<?>;
        }

        @Override
        public void addFunctionsTo(Set<Object> functions) {
            functions.add(function);
        }
    }

    /** The event is of this class. */
    record Subtype(Class<?> type) implements Condition, Serializable {
        @Override
        public boolean holds(Object event, IterativeCondition.Context<Object> context) {
            return type == Object.class || type.isInstance(event);
        }

        @Override
        public boolean isSimple() {
            return true;
        }
    }

    /** Both or either. The second is asked only if the first leaves the answer open. */
    record Pair(Condition first, boolean both, Condition second) implements Condition, Serializable {
        @Override
        public boolean holds(Object event, IterativeCondition.Context<Object> context) throws Exception {
            return first.holds(event, context) == both ? second.holds(event, context) : !both;
        }

        @Override
        public boolean isSimple() {
            return first.isSimple() && second.isSimple();
        }

        @Override
        public void addFunctionsTo(Set<Object> functions) {
            first.addFunctionsTo(functions);
            second.addFunctionsTo(functions);
        }
    }
}
