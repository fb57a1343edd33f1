package dev.headrace.types;

import java.util.Collection;
import java.util.List;

/** One of the JDK's lists, sets and queues, or one of their interfaces. */
public sealed class CollectionTypeInfo<C extends Collection<E>, E> extends TypeInformation<C>
        permits ListTypeInfo, SetTypeInfo {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    CollectionTypeInfo(Class<?> type, TypeInformation<E> element) {
        super((Class<C>) type, List.of(element));
    }

    @SuppressWarnings("unchecked")
    public final TypeInformation<E> getElementTypeInfo() {
        return (TypeInformation<E>) getTypeArguments().get(0);
    }
}
