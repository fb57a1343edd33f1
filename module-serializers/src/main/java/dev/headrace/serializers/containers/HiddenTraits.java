package dev.headrace.serializers.containers;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds, through public methods, what some of the JDK's containers have no getter for. */
final class HiddenTraits {
    private HiddenTraits() {}

    /** The enum of an {@link EnumSet} or {@link EnumMap}. */
    static Class<?> enumClass(Object container) {
        Collection<?> keys = container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
        if (!keys.isEmpty()) {
            return ((Enum<?>) keys.iterator().next()).getDeclaringClass();
        }
        List<Class<?>> mentioned = new ArrayList<>();
        try (ObjectOutputStream stream = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
                mentioned.add(type);
            }
        }) {
            stream.writeObject(container);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return mentioned.stream().filter(Class::isEnum).findFirst().orElseThrow();
    }

    /** Only a map in access order is touched, and is then put back; such a map is never safe for a second thread. */
    @SuppressWarnings({"unchecked", "ReturnValueIgnored", "NonApiType"})
    static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
        if (map.size() < 2) {
            LinkedHashMap<Object, Object> probe = (LinkedHashMap<Object, Object>) map.clone();
            probe.clear();
            probe.put(0, 0);
            probe.put(1, 1);
            probe.get(0);
            return !probe.keySet().iterator().next().equals(0);
        }
        Object eldest = map.keySet().iterator().next();
        map.get(eldest);
        if (map.keySet().iterator().next() == eldest) {
            return false;
        }
        for (int i = 1; i < map.size(); i++) {
            map.get(map.keySet().iterator().next());
        }
        return true;
    }
}
