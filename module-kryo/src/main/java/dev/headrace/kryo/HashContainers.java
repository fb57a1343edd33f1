package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Kryo's own forms of hash sets and maps, filled by {@link HostedKryo#fill}, which allows for cycles. */
final class HashContainers {
    private HashContainers() {}

    static final class Sets extends CollectionSerializer<Collection<Object>> {
        @Override
        protected Collection<Object> create(
                Kryo kryo, Input input, Class<? extends Collection<Object>> type, int size) {
            return new Elements(kryo.newInstance(type));
        }

        @Override
        public @Nullable Collection<Object> read(Kryo kryo, Input input, Class<? extends Collection<Object>> type) {
            Elements elements = (Elements) super.read(kryo, input, type);
            if (elements == null) {
                return null;
            }
            ((HostedKryo) kryo).fill(elements.container, elements);
            return elements.container;
        }
    }

    static final class Maps extends MapSerializer<Map<Object, Object>> {
        @Override
        protected Map<Object, Object> create(
                Kryo kryo, Input input, Class<? extends Map<Object, Object>> type, int size) {
            return new Entries(new HashMap<>());
        }

        @Override
        public @Nullable Map<Object, Object> read(Kryo kryo, Input input, Class<? extends Map<Object, Object>> type) {
            Entries entries = (Entries) super.read(kryo, input, type);
            if (entries == null) {
                return null;
            }
            ((HostedKryo) kryo).fill(entries.container, entries.parts);
            return entries.container;
        }
    }

    @SuppressWarnings("serial")
    private static final class Elements extends ArrayList<Object> implements GraphReferences.Staging {
        private final Collection<Object> container;

        Elements(Collection<Object> container) {
            this.container = container;
        }

        @Override
        public Object container() {
            return container;
        }
    }

    private static final class Entries extends AbstractMap<Object, Object> implements GraphReferences.Staging {
        private final Map<Object, Object> container;
        private final List<Object> parts = new ArrayList<>();

        Entries(Map<Object, Object> container) {
            this.container = container;
        }

        @Override
        public @Nullable Object put(Object key, Object value) {
            parts.add(key);
            parts.add(value);
            return null;
        }

        @Override
        public Set<Entry<Object, Object>> entrySet() {
            return container.entrySet();
        }

        @Override
        public Object container() {
            return container;
        }
    }
}
