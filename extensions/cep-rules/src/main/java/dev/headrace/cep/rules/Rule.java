package dev.headrace.cep.rules;

import dev.headrace.cep.nfa.Matcher;
import dev.headrace.datastream.spi.support.Times;
import org.jspecify.annotations.Nullable;

/** One version of a rule, in force from one time until a higher version is. */
final class Rule {
    static final int MAX_LENGTH = 64 * 1024;
    static final int MAX_EDGES = 1000;

    final String name;
    final long version;
    /** What checkpoints know it by. */
    final String id;

    final String text;
    final long from;
    long to = Long.MAX_VALUE;

    /** Null for a version that removes the rule. */
    @Nullable
    Matcher matcher;

    long window;
    boolean conditionHasFailed;

    Rule(String name, long version, String text, long from) {
        this.name = name;
        this.version = version;
        this.text = text;
        this.from = from;
        id = version + " " + name;
    }

    /** When the last of its partial matches is sure to be gone. */
    long forgettableAt() {
        return Times.plus(to, window);
    }
}
