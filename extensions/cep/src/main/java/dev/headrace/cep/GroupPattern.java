package dev.headrace.cep;

import dev.headrace.cep.nfa.Link;
import org.jspecify.annotations.Nullable;

/** A step that is a pattern of its own. It can be optional or repeat, as a whole. */
public final class GroupPattern<T, F extends T> extends Pattern<T, F> {
    private final Pattern<T, ? extends T> group;

    GroupPattern(
            @Nullable Pattern<T, ?> previous, Link link, Pattern<T, ? extends T> group, AfterMatchSkipStrategy skip) {
        super(group.toSequence().steps().get(0).name(), previous, link, group, skip);
        this.group = group;
    }

    public Pattern<T, ? extends T> getRawPattern() {
        return group;
    }
}
