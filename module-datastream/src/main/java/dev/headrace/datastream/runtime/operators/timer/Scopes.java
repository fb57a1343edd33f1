package dev.headrace.datastream.runtime.operators.timer;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scopes of one key's timers for one time, as one object: nearly always the only scope itself. */
final class Scopes {
    final Set<Object> several = new LinkedHashSet<>();

    private Scopes() {}

    static Object with(Object scopes, Object scope) {
        if (scopes instanceof Scopes set) {
            set.several.add(scope);
            return set;
        }
        return scopes.equals(scope) ? scopes : with(with(new Scopes(), scopes), scope);
    }

    static @Nullable Object without(Object scopes, Object scope) {
        if (scopes instanceof Scopes set) {
            set.several.remove(scope);
            return set.several.isEmpty() ? null : set;
        }
        return scopes.equals(scope) ? null : scopes;
    }
}
