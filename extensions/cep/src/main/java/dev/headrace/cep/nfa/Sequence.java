package dev.headrace.cep.nfa;

import java.io.Serializable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * A whole pattern as data, whether it was written in Java or came as a rule.
 *
 * @param window the time limit from the first event of a match
 */
public record Sequence(List<Step> steps, long window, Skip skip) implements Serializable {
    /** The pattern without its conditions, time limits and skip strategy: what stored partial matches depend on. */
    public String form() {
        StringBuilder text = new StringBuilder();
        Step.describe(steps, text);
        return text.toString();
    }

    /** The users' conditions, each once. */
    public Set<Object> functions() {
        Set<Object> functions = Collections.newSetFromMap(new IdentityHashMap<>());
        addFunctions(steps, functions);
        return functions;
    }

    private static void addFunctions(List<Step> steps, Set<Object> functions) {
        for (Step step : steps) {
            step.condition().addFunctionsTo(functions);
            if (step.until() != null) {
                step.until().addFunctionsTo(functions);
            }
            addFunctions(step.group(), functions);
        }
    }
}
