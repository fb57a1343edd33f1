package dev.headrace.cep.rules;

import dev.headrace.cep.functions.RuleError;
import dev.headrace.cep.functions.RuleMatch;
import dev.headrace.cep.nfa.Condition;
import dev.headrace.datastream.functions.OutputTag;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a job says about its rules.
 *
 * @param timed whether a rule takes effect at its timestamp
 */
record RuleSettings<T>(
        boolean timed,
        Map<String, Condition> conditions,
        @Nullable OutputTag<RuleError> errors,
        @Nullable OutputTag<RuleMatch<T>> timeouts)
        implements Serializable {
    static <T> RuleSettings<T> defaults() {
        return new RuleSettings<>(false, new TreeMap<>(), null, null);
    }

    RuleSettings<T> asTimed() {
        return new RuleSettings<>(true, conditions, errors, timeouts);
    }

    RuleSettings<T> withCondition(String name, Condition condition) {
        Map<String, Condition> all = new TreeMap<>(conditions);
        if (all.put(name, condition) != null) {
            throw new IllegalArgumentException("There is a condition named \"" + name + "\" already.");
        }
        return new RuleSettings<>(timed, all, errors, timeouts);
    }

    RuleSettings<T> withErrors(OutputTag<RuleError> tag) {
        return new RuleSettings<>(timed, conditions, tag, timeouts);
    }

    RuleSettings<T> withTimeouts(OutputTag<RuleMatch<T>> tag) {
        return new RuleSettings<>(timed, conditions, errors, tag);
    }
}
