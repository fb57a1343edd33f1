package dev.headrace.datastream.state;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.Map;

/** Describes a {@link MapState} or a {@link BroadcastState}. */
public class MapStateDescriptor<UK, UV> extends StateDescriptor<MapState<UK, UV>, Map<UK, UV>> {
    private static final long serialVersionUID = 1L;

    public MapStateDescriptor(String name, Class<UK> keyType, Class<UV> valueType) {
        this(name, TypeInformation.of(keyType), TypeInformation.of(valueType));
    }

    public MapStateDescriptor(String name, TypeInformation<UK> keyType, TypeInformation<UV> valueType) {
        super(name, StoredType.of(keyType), StoredType.of(valueType));
    }

    public MapStateDescriptor(String name, TypeSerializer<UK> keySerializer, TypeSerializer<UV> valueSerializer) {
        super(name, StoredType.of(keySerializer), StoredType.of(valueSerializer));
    }
}
