package dev.headrace.cep.rules;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.nfa.Condition;
import dev.headrace.cep.nfa.Link;
import dev.headrace.cep.nfa.Repetition;
import dev.headrace.cep.nfa.Sequence;
import dev.headrace.cep.nfa.Skip;
import dev.headrace.cep.nfa.Step;
import dev.headrace.datastream.config.ConfigOptions;
import dev.headrace.datastream.config.Configuration;
import java.util.ArrayList;
import java.util.List;

/** Reads the pattern of one rule. */
final class RuleParser {
    private static final int MAX_STEPS = 100;
    private static final int MAX_GROUP_DEPTH = 5;
    private static final List<Link> POSITIVE = List.of(Link.NEXT, Link.FOLLOWED_BY, Link.FOLLOWED_BY_ANY);

    private final Conditions conditions;
    private final List<String> names = new ArrayList<>();

    /** Makes the conditions that a rule asks for, or throws {@link BadRuleException}. */
    interface Conditions {
        Condition named(String name);

        Condition expression(String text, List<String> steps);
    }

    private RuleParser(Conditions conditions) {
        this.conditions = conditions;
    }

    static Sequence parse(JsonObject rule, Conditions conditions) {
        rule.allowOnly("name", "version", "description", "remove", "within", "skip", "steps");
        if (!rule.has("within")) {
            throw rule.bad("within", "is missing. Every rule needs a time limit, such as \"10 min\"");
        }
        RuleParser parser = new RuleParser(conditions);
        parser.collectNames(rule, 0);
        return new Sequence(parser.steps(rule), limit(rule, "within"), skip(rule));
    }

    private void collectNames(JsonObject holder, int depth) {
        if (depth > MAX_GROUP_DEPTH) {
            throw holder.bad("steps", "nests groups more than " + MAX_GROUP_DEPTH + " deep");
        }
        for (JsonObject step : holder.objects("steps")) {
            if (step.has("steps")) {
                collectNames(step, depth + 1);
            } else {
                names.add(step.text("name"));
            }
        }
        if (names.size() > MAX_STEPS) {
            throw new BadRuleException("The rule has more than " + MAX_STEPS + " steps.");
        }
    }

    private List<Step> steps(JsonObject holder) {
        List<Step> steps = new ArrayList<>();
        for (JsonObject step : holder.objects("steps")) {
            steps.add(step(step));
        }
        return steps;
    }

    private Step step(JsonObject step) {
        boolean isGroup = step.has("steps");
        if (isGroup) {
            step.allowOnly("steps", "link", "times", "optional", "until", "gap");
        } else {
            step.allowOnly("name", "where", "link", "times", "optional", "until", "gap");
        }
        if (step.has("until") && !step.has("times")) {
            throw step.bad("until", "needs times");
        }
        List<Step> group = isGroup ? steps(step) : List.of();
        return new Step(
                isGroup ? group.get(0).name() : step.text("name"),
                link(step, List.of(Link.values())),
                step.has("where") ? condition(step, "where") : Condition.any(),
                group,
                repetition(step),
                step.flag("optional"),
                step.has("until") ? condition(step, "until") : null,
                limit(step, "gap"));
    }

    private static Repetition repetition(JsonObject step) {
        if (!step.has("times")) {
            return Repetition.ONCE;
        }
        if (!step.hasObject("times")) {
            int count = (int) step.number("times", 1, Rule.MAX_EDGES);
            return new Repetition(count, count, Link.FOLLOWED_BY, false, Step.NO_LIMIT);
        }
        JsonObject times = step.object("times");
        times.allowOnly("min", "max", "link", "greedy");
        int min = times.has("min") ? (int) times.number("min", 1, Rule.MAX_EDGES) : 1;
        int max = times.has("max") ? (int) times.number("max", min, Rule.MAX_EDGES) : Repetition.UNBOUNDED;
        return new Repetition(min, max, link(times, POSITIVE), times.flag("greedy"), Step.NO_LIMIT);
    }

    private static Link link(JsonObject holder, List<Link> allowed) {
        String word = holder.has("link") ? holder.text("link") : Link.FOLLOWED_BY.word();
        List<String> words = allowed.stream().map(Link::word).toList();
        if (!words.contains(word)) {
            throw holder.bad("link", "must be one of " + String.join(", ", words));
        }
        return allowed.get(words.indexOf(word));
    }

    private Condition condition(JsonObject step, String field) {
        boolean named = step.hasObject(field);
        if (named) {
            step.object(field).allowOnly("condition");
        }
        String text = named ? step.object(field).text("condition") : step.text(field);
        try {
            return named ? conditions.named(text) : conditions.expression(text, names);
        } catch (BadRuleException e) {
            throw step.bad(field, String.valueOf(e.getMessage()));
        }
    }

    private static long limit(JsonObject holder, String field) {
        if (!holder.has(field)) {
            return Step.NO_LIMIT;
        }
        String text = holder.node().path(field).isString() ? holder.text(field) : "";
        // A bare number could mean seconds as well as milliseconds.
        if (text.chars().anyMatch(Character::isLetter)) {
            try {
                Configuration parser = new Configuration();
                parser.setString(field, text);
                long limit = Step.limitOf(requireNonNull(
                        parser.get(ConfigOptions.key(field).durationType().noDefaultValue())));
                if (limit != Step.NO_LIMIT) {
                    return limit;
                }
            } catch (IllegalArgumentException e) {
                throw badLimit(holder, field);
            }
        }
        throw badLimit(holder, field);
    }

    private static BadRuleException badLimit(JsonObject holder, String field) {
        return holder.bad(
                field, "must be a time of at least 1 ms with its unit, such as \"30 s\", \"10 min\" or \"PT2H\"");
    }

    private static Skip skip(JsonObject rule) {
        if (rule.hasObject("skip")) {
            JsonObject skip = rule.object("skip");
            boolean toLast = skip.has("skipToLast");
            String field = toLast ? "skipToLast" : "skipToFirst";
            skip.allowOnly(field);
            return new Skip(toLast ? Skip.Kind.TO_LAST : Skip.Kind.TO_FIRST, skip.text(field), false);
        }
        return new Skip(
                switch (rule.has("skip") ? rule.text("skip") : "noSkip") {
                    case "noSkip" -> Skip.Kind.NONE;
                    case "skipToNext" -> Skip.Kind.TO_NEXT;
                    case "skipPastLastEvent" -> Skip.Kind.PAST_LAST;
                    default ->
                        throw rule.bad(
                                "skip",
                                "must be noSkip, skipToNext, skipPastLastEvent, {\"skipToFirst\": STEP} or {\"skipToLast\": STEP}");
                });
    }
}
