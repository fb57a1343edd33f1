package dev.headrace.datastream.state;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names a piece of state and gives its types. Within an operator, one name is one piece of state.
 *
 * @param <S> the handle that it yields
 * @param <T> what is kept
 */
@SuppressWarnings("UnusedTypeParameter")
public abstract class StateDescriptor<S extends State, T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final List<StoredType<?>> storedTypes;
    private StateTtlConfig ttl = StateTtlConfig.DISABLED;

    StateDescriptor(String name, StoredType<?>... storedTypes) {
        this.name = requireNonNull(name, "name");
        this.storedTypes = List.of(storedTypes);
    }

    public final String getName() {
        return name;
    }

    /** The type of the value, element or accumulator; for a map, those of the keys and of the values. */
    public final List<StoredType<?>> getStoredTypes() {
        return storedTypes;
    }

    /** Makes keyed state expire; each element of a list and each entry of a map on its own. */
    public final void enableTimeToLive(StateTtlConfig config) {
        ttl = requireNonNull(config, "config");
    }

    public final StateTtlConfig getTtlConfig() {
        return ttl;
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // The subclass is the kind of state.
    public final boolean equals(@Nullable Object other) {
        return other instanceof StateDescriptor<?, ?> that && getClass() == that.getClass() && name.equals(that.name);
    }

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public final String toString() {
        Class<?> kind = getClass();
        while (kind.getSuperclass() != StateDescriptor.class) {
            kind = kind.getSuperclass();
        }
        return kind.getSimpleName() + "(\"" + name + "\", " + storedTypes + (ttl.isEnabled() ? ", with TTL)" : ")");
    }
}
