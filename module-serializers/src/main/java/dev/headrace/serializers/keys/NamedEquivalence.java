package dev.headrace.serializers.keys;

import dev.headrace.types.KeyEquivalence;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Values that are known by a name: a class's constants, and those of the JDK's values whose own hash will not do. */
final class NamedEquivalence extends Equivalence {
    private final Function<Object, @Nullable String> names;
    private final Supplier<KeyEquivalence<Object>> unnamed;

    /** {@code unnamed} is asked for the equivalence of each value that has no name. */
    NamedEquivalence(Function<Object, @Nullable String> names, Supplier<KeyEquivalence<Object>> unnamed) {
        this.names = names;
        this.unnamed = unnamed;
    }

    private @Nullable String nameOf(@Nullable Object key) {
        return key == null ? "" : names.apply(key);
    }

    @Override
    public int hash(Object key) {
        String name = nameOf(key);
        return name == null ? unnamed.get().hash(key) : name.hashCode();
    }

    @Override
    public boolean equivalent(Object first, Object second) {
        String one = nameOf(first);
        String other = nameOf(second);
        return (one == null && other == null) ? unnamed.get().equivalent(first, second) : Objects.equals(one, other);
    }

    @Override
    public long saltedHash(Object key, long salt) {
        String name = nameOf(key);
        return name == null ? unnamed.get().saltedHash(key, salt) : StringEquivalence.saltedHashOf(name, salt);
    }
}
