package dev.headrace.kryo;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory.ReflectionSerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.spi.FallbackHost;
import dev.headrace.types.spi.ObjectForm;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Kryo with shared and cyclic references kept, and without those of its serializers that lose or confuse data. */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
final class HostedKryo extends Kryo {
    /** These are no more than their elements. */
    private static final Set<Class<?>> PLAIN_CONTAINERS = Set.of(ArrayList.class, LinkedList.class, ArrayDeque.class);

    /** These are written by number, not by name. The order is part of the format. */
    private static final List<Class<?>> NUMBERED = List.of(
            byte[].class, int[].class, long[].class, double[].class, ArrayList.class, HashMap.class, HashSet.class);

    private static final int FIRST_NUMBER = 16;

    private final FallbackHost host;
    private final Map<Class<?>, ObjectForm> forms = new HashMap<>();
    private final List<Runnable> refills = new ArrayList<>();

    HostedKryo(FallbackHost host) {
        super(new Names(host), new GraphReferences());
        this.host = host;
        setRegistrationRequired(false);
        setOptimizedGenerics(false);
        setMaxDepth(host.config().getMaxDepth());
        setClassLoader(host.loader());
        setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        for (int i = 0; i < NUMBERED.size(); i++) {
            register(NUMBERED.get(i), FIRST_NUMBER + i);
        }
    }

    GraphReferences references() {
        return (GraphReferences) getReferenceResolver();
    }

    /** Reads a whole value, of a class that has been read. */
    Object readGraph(Input input, Class<?> type) {
        try {
            Object value = readObject(input, type);
            refills.forEach(Runnable::run);
            return value;
        } finally {
            refills.clear();
        }
    }

    /**
     * Gives a container its elements, or its keys and values in turn. In a cycle, an element may not have its hash or its
     * place in an order before the whole graph is read, so there the container is filled once more at the end.
     */
    void fill(Object container, List<?> parts) {
        if (container instanceof List<?> || !references().sharesObjects()) {
            refill(container, parts);
            return;
        }
        refills.add(() -> refill(container, parts));
        try {
            refill(container, parts);
        } catch (RuntimeException incomplete) {
            // If it is anything else, it is thrown again at the end.
        }
    }

    @SuppressWarnings("unchecked")
    private static void refill(Object container, List<?> parts) {
        if (container instanceof Map<?, ?> map) {
            map.clear();
            for (int i = 0; i < parts.size(); i += 2) {
                ((Map<Object, Object>) map).put(parts.get(i), parts.get(i + 1));
            }
        } else {
            ((Collection<?>) container).clear();
            ((Collection<Object>) container).addAll(parts);
        }
    }

    @Override
    public Serializer getDefaultSerializer(Class raw) {
        Class<?> type = raw;
        Class<?> registered = null;
        for (Class<?> candidate : host.config().getKryoSerializers().keySet()) {
            if (candidate.isAssignableFrom(type) && (registered == null || registered.isAssignableFrom(candidate))) {
                registered = candidate;
            }
        }
        boolean builtIn = host.isBuiltIn(type);
        if (registered != null) {
            Class<?> serializer =
                    requireNonNull(host.config().getKryoSerializers().get(registered));
            return ReflectionSerializerFactory.newSerializer(this, serializer.asSubclass(Serializer.class), type);
        }
        if (type == HashSet.class || type == LinkedHashSet.class || type == HashMap.class) {
            return type == HashMap.class ? new HashContainers.Maps() : new HashContainers.Sets();
        }
        if (PLAIN_CONTAINERS.contains(type)
                || KryoSerializable.class.isAssignableFrom(type)
                || type.isAnnotationPresent(DefaultSerializer.class)) {
            return super.getDefaultSerializer(type);
        }
        Serializer<?> byParts = JdkValues.serializerOf(type);
        if (byParts != null) {
            return byParts;
        }
        if (builtIn) {
            return host.mayShareParts(type)
                    ? new SharedParts(type, host)
                    : new BuiltInValues(host.builtIn(Object.class));
        }
        // Kryo's serializers for a class of the JDK would drop what a subclass adds, and a container's capacity or
        // defaults.
        boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        return type.isArray() || (type.getClassLoader() == null && !container)
                ? super.getDefaultSerializer(type)
                : newDefaultSerializer(type);
    }

    @Override
    protected Serializer newDefaultSerializer(Class type) {
        if (type.isHidden()) {
            throw new KryoException("A lambda cannot be stored. Use a record, an enum or a named class.");
        }
        ObjectForm form = host.formOf(type);
        if (form.isOpen()) {
            return new FieldsByName(form, host);
        }
        if (!Serializable.class.isAssignableFrom(type)) {
            throw new KryoException(
                    "The state of " + type.getName()
                            + " is out of reach, and it is not Serializable. Make the field transient, or register a serializer.");
        }
        return new JavaSerialization(form, host);
    }

    /** The form of a class that is met inside a Java serialization. */
    ObjectForm formOf(Class<?> type) {
        return forms.computeIfAbsent(type, host::formOf);
    }

    private static final class Names extends DefaultClassResolver {
        private final FallbackHost host;

        Names(FallbackHost host) {
            this.host = host;
        }

        @Override
        protected Class<?> getTypeByName(String name) {
            try {
                return host.find(name);
            } catch (MalformedDataException e) {
                throw new KryoException(e.getMessage(), e);
            }
        }
    }
}
