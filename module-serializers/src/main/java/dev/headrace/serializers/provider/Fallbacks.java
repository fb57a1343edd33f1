package dev.headrace.serializers.provider;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.containers.ContainerKind;
import dev.headrace.serializers.habits.SerialHooks;
import dev.headrace.serializers.schema.Release1;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.spi.FallbackFactory;
import dev.headrace.types.spi.FallbackHost;
import dev.headrace.types.spi.ObjectForm;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the fallback when a type first needs it, says so once, and serves it. */
final class Fallbacks implements FallbackHost {
    private final SerializerContext context;
    private final ClassFinder classes;

    private Fallbacks(SerializerContext context) {
        this.context = context;
        classes = context.newClassFinder();
    }

    static TypeSerializer<Object> serializer(SerializerContext context) {
        Class<?> type = context.type().getTypeClass();
        String reason = "%s has no generated serializer: %s."
                .formatted(type.getName(), ((GenericTypeInfo<?>) context.type()).getReason());
        String cure = "Make it a record or a POJO, or register a TypeInfoFactory for it.";
        boolean chosen = context.config().getKryoSerializers().keySet().stream()
                .anyMatch(registered -> registered.isAssignableFrom(type));
        if (context.config().hasGenericTypesDisabled() && !chosen) {
            throw new InvalidTypesException(
                    "Cannot serialize " + context.path() + " with generic types disabled. " + reason + " " + cure);
        }
        FallbackFactory factory = ServiceLoader.load(FallbackFactory.class, Fallbacks.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new InvalidTypesException("Cannot serialize " + context.path()
                        + " without dev.headrace:headrace-kryo. " + reason + " " + cure));
        if (!chosen) {
            System.getLogger("dev.headrace.serializers")
                    .log(
                            System.Logger.Level.WARNING,
                            context.path() + " falls back to Kryo, which is many times slower. " + reason + " " + cure);
        }
        return factory.serializer(type, new Fallbacks(context));
    }

    @Override
    public SerializerConfig config() {
        return context.config();
    }

    @Override
    public ClassLoader loader() {
        return context.home().getClassLoader();
    }

    @Override
    public Class<?> find(String name) throws MalformedDataException {
        return classes.find(name);
    }

    @Override
    public boolean isBuiltIn(Class<?> type) {
        classes.remember(type);
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return (type.getClassLoader() == null || type.isAnonymousClass())
                    && ContainerKind.ofClass(type) != ContainerKind.FOREIGN;
        }
        TypeInformation<?> described = config().resolve(TypeInformation.of(type));
        // Kryo has always written the values that came after release 1 in its own ways.
        return switch (Schemas.kindOf(Release1.describe(described))) {
            case VALUE, ENUM, OPTIONAL, CUSTOM -> true;
            default -> type.isRecord() || type == Row.class || java.time.ZoneId.class.isAssignableFrom(type);
        };
    }

    @Override
    public TypeSerializer<Object> builtIn(Class<?> bound) {
        return context.selfDescribing(TypeInformation.of(bound));
    }

    @Override
    public boolean mayShareParts(Class<?> builtIn) {
        if (builtIn.isRecord()) {
            return !Release1.isFlat(builtIn)
                    && config().resolve(TypeInformation.of(builtIn)) instanceof PojoTypeInfo<?>;
        }
        return builtIn == Optional.class
                || builtIn == Row.class
                || Map.class.isAssignableFrom(builtIn)
                || (Collection.class.isAssignableFrom(builtIn) && !EnumSet.class.isAssignableFrom(builtIn));
    }

    @Override
    public Object emptyLike(Object container) {
        return ContainerKind.emptyLike(container);
    }

    @Override
    public ObjectForm formOf(Class<?> type) {
        return new FallbackForm(type, context);
    }

    @Override
    public List<Class<?>> standInClasses(Class<?> type) {
        return SerialHooks.standInClasses(type);
    }
}
