package dev.headrace.types;

import java.util.Set;

/** A {@link Set}. */
public final class SetTypeInfo<E> extends CollectionTypeInfo<Set<E>, E> {
    private static final long serialVersionUID = 1L;

    public SetTypeInfo(TypeInformation<E> element) {
        super(Set.class, element);
    }
}
