package dev.headrace.types;

import java.util.List;

/** A {@link List}. */
public final class ListTypeInfo<E> extends TypeInformation<List<E>> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    public ListTypeInfo(TypeInformation<E> element) {
        super((Class<List<E>>) (Class<?>) List.class, List.of(element));
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<E> getElementTypeInfo() {
        return (TypeInformation<E>) getTypeArguments().get(0);
    }
}
