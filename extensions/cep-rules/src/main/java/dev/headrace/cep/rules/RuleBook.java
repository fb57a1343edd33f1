package dev.headrace.cep.rules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The versions of all rules that are in force, will be, or may still have partial matches. */
final class RuleBook {
    static final int MAX_RULES = 1000;

    // The highest version of a name stays for good, even a removal, so that an old one cannot come back.
    private final Map<String, List<Rule>> versionsByName = new HashMap<>();
    private final Map<String, Rule> byId = new HashMap<>();
    private final List<Rule> matching = new ArrayList<>();
    private final List<Rule> superseded = new ArrayList<>();

    // Until then, time changes nothing here.
    private long nextChange = Long.MAX_VALUE;

    @Nullable
    Rule find(String id) {
        return byId.get(id);
    }

    /** Those that have a pattern and may yet see an event, in order of arrival. */
    List<Rule> matching() {
        return matching;
    }

    /** Throws if a higher version leaves this one no time in force. */
    void requireCurrent(Rule rule) {
        for (Rule other : versionsByName.getOrDefault(rule.name, List.of())) {
            if (other.version > rule.version && other.from <= rule.from) {
                throw new BadRuleException("Version " + other.version + " has replaced this one already.");
            }
        }
    }

    /** Throws if the rule would be one too many. */
    void requireRoom(Rule rule) {
        long others = matching.stream()
                .filter(other -> other.to == Long.MAX_VALUE && !other.name.equals(rule.name))
                .count();
        if (others >= MAX_RULES) {
            throw new BadRuleException("There are " + MAX_RULES + " rules already. Remove one first.");
        }
    }

    void add(Rule rule) {
        List<Rule> versions = versionsByName.computeIfAbsent(rule.name, name -> new ArrayList<>());
        for (Rule other : versions) {
            if (other.version < rule.version) {
                end(other, rule.from);
            } else {
                end(rule, other.from);
            }
        }
        versions.add(rule);
        byId.put(rule.id, rule);
        if (rule.matcher != null) {
            matching.add(rule);
        }
        matching.removeIf(other -> other.to <= other.from);
    }

    private void end(Rule rule, long time) {
        if (rule.to == Long.MAX_VALUE && time != Long.MAX_VALUE) {
            superseded.add(rule);
        }
        if (time < rule.to) {
            rule.to = time;
            nextChange = Math.min(nextChange, time);
        }
    }

    /** Removes and returns the versions of which nothing is left at this time. */
    List<Rule> forgetUpTo(long time) {
        if (time < nextChange) {
            return List.of();
        }
        List<Rule> forgotten =
                superseded.stream().filter(rule -> rule.forgettableAt() <= time).toList();
        for (Rule rule : forgotten) {
            byId.remove(rule.id);
            requireNonNull(versionsByName.get(rule.name)).remove(rule);
        }
        matching.removeIf(rule -> rule.to <= time && rule.to != Long.MAX_VALUE);
        superseded.removeIf(rule -> rule.forgettableAt() <= time);
        nextChange = Long.MAX_VALUE;
        for (Rule rule : superseded) {
            nextChange = Math.min(nextChange, rule.to > time ? rule.to : rule.forgettableAt());
        }
        return forgotten;
    }
}
