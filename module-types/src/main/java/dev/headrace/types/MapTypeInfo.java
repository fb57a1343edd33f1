package dev.headrace.types;

import java.util.List;
import java.util.Map;

/** A {@link Map}, or one of the JDK's kinds of map. */
public final class MapTypeInfo<K, V> extends TypeInformation<Map<K, V>> {
    private static final long serialVersionUID = 1L;

    public MapTypeInfo(TypeInformation<K> key, TypeInformation<V> value) {
        this(Map.class, key, value);
    }

    public MapTypeInfo(Class<K> key, Class<V> value) {
        this(TypeInformation.of(key), TypeInformation.of(value));
    }

    @SuppressWarnings("unchecked")
    MapTypeInfo(Class<?> type, TypeInformation<K> key, TypeInformation<V> value) {
        super((Class<Map<K, V>>) type, List.of(key, value));
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<K> getKeyTypeInfo() {
        return (TypeInformation<K>) getTypeArguments().get(0);
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<V> getValueTypeInfo() {
        return (TypeInformation<V>) getTypeArguments().get(1);
    }
}
