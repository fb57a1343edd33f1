package dev.headrace.datastream.state;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.List;

/** Describes a {@link ListState} by the type of its elements. */
public class ListStateDescriptor<T> extends StateDescriptor<ListState<T>, List<T>> {
    private static final long serialVersionUID = 1L;

    public ListStateDescriptor(String name, Class<T> elementType) {
        this(name, TypeInformation.of(elementType));
    }

    public ListStateDescriptor(String name, TypeInformation<T> elementType) {
        super(name, StoredType.of(elementType));
    }

    public ListStateDescriptor(String name, TypeSerializer<T> elementSerializer) {
        super(name, StoredType.of(elementSerializer));
    }
}
