package dev.headrace.cep.nfa;

import dev.headrace.cep.pattern.MalformedPatternException;
import java.util.ArrayList;
import java.util.List;

/** Refuses the patterns that have no meaning. */
final class Grammar {
    private Grammar() {}

    /** Returns the names of the steps. */
    static List<String> check(Sequence pattern) {
        List<String> names = new ArrayList<>();
        check(pattern.steps(), names);
        if (pattern.skip().namesStep() && !names.contains(pattern.skip().step())) {
            throw new MalformedPatternException("The skip strategy names the step \""
                    + pattern.skip().step() + "\", but the pattern has only " + names + ".");
        }
        return List.copyOf(names);
    }

    private static void check(List<Step> steps, List<String> names) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (step.link().isNegative()) {
                refuse(i == 0, step, "is negative, so it cannot come first");
                refuse(step.isGroup(), step, "cannot be negative");
                refuse(
                        step.optional() || step.repetition().max() > 1,
                        step,
                        "is negative, so it cannot be optional or repeat");
                refuse(
                        steps.get(i - 1).optional(),
                        step,
                        "is negative and follows an optional one. Use two patterns, one with the optional step and one without");
            }
            if (step.isGroup()) {
                refuse(step.repetition().greedy(), step, "cannot be greedy");
                refuse(
                        step.isHollow() && step.repetition().max() > 1,
                        step,
                        "repeats, so at least one of its steps must not be optional");
                check(step.group(), names);
            } else {
                refuse(names.contains(step.name()), step, "occurs twice. Give each step a name of its own");
                names.add(step.name());
            }
        }
    }

    private static void refuse(boolean wrong, Step step, String why) {
        if (wrong) {
            throw new MalformedPatternException((step.isGroup() ? "The group that starts with \"" : "The step \"")
                    + step.name() + "\" " + why + ".");
        }
    }
}
