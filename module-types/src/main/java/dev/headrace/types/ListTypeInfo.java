package dev.headrace.types;

import java.util.List;

/** A {@link List}. */
public final class ListTypeInfo<E> extends CollectionTypeInfo<List<E>, E> {
    private static final long serialVersionUID = 1L;

    public ListTypeInfo(TypeInformation<E> element) {
        super(List.class, element);
    }

    public ListTypeInfo(Class<E> element) {
        this(TypeInformation.of(element));
    }
}
