package dev.headrace.types;

import java.util.List;
import java.util.Optional;

/** An {@link Optional}. */
public final class OptionalTypeInfo<E> extends TypeInformation<Optional<E>> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    public OptionalTypeInfo(TypeInformation<E> content) {
        super((Class<Optional<E>>) (Class<?>) Optional.class, List.of(content));
    }
}
