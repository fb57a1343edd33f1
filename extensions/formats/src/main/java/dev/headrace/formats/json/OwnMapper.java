package dev.headrace.formats.json;

import dev.headrace.formats.SerializableSupplier;
import dev.headrace.types.InvalidTypesException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A mapper that binds by its own rules alone. It is called by reflection, since Jackson 2, Jackson 3 and their relocated
 * copies have the same methods and no type in common. So none of them is a dependency.
 */
final class OwnMapper {
    private final Object mapper;
    private final Object type;
    private final Method fromBytes;
    private final Method fromString;
    private final Method toBytes;

    private OwnMapper(Object mapper, Type type) {
        this.mapper = mapper;
        this.type = call(method("constructType", Type.class), mapper, type);
        Class<?> javaType = method("constructType", Type.class).getReturnType();
        fromBytes = method("readValue", byte[].class, javaType);
        fromString = method("readValue", String.class, javaType);
        toBytes = method("writeValueAsBytes", Object.class);
    }

    /** The user's, or else a new one of the Jackson that the type is written for, or else null. */
    static @Nullable OwnMapper of(@Nullable SerializableSupplier<?> given, Type type) {
        if (given != null) {
            return new OwnMapper(given.get(), type);
        }
        Class<?> needed = OtherJackson.mapperNeededBy(type);
        if (needed == null) {
            return null;
        }
        try {
            OwnMapper made = new OwnMapper(needed.getConstructor().newInstance(), type);
            Class<?> features =
                    Class.forName(needed.getPackageName() + ".DeserializationFeature", true, needed.getClassLoader());
            Object strict = features.getField("FAIL_ON_UNKNOWN_PROPERTIES").get(null);
            call(made.method("disable", features), made.mapper, strict);
            call(made.method("findAndRegisterModules"), made.mapper);
            return made;
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException(needed.getName() + " cannot be made: " + e, e);
        }
    }

    private Method method(String name, Class<?>... parameters) {
        Class<?> base = mapper.getClass();
        while (base != null && !base.getName().endsWith(".databind.ObjectMapper")) {
            base = base.getSuperclass();
        }
        try {
            return (base == null ? Object.class : base).getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(
                    "The supplier gives a " + mapper.getClass().getName() + ", which is no ObjectMapper of Jackson.",
                    e);
        }
    }

    /** For what cannot fail on users' data. */
    static Object call(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException(
                    method.getName() + " failed with " + Arrays.toString(arguments) + ": "
                            + Objects.requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    /** Of a string or of bytes. Throws what the mapper throws. */
    @Nullable
    Object read(Object json) throws Exception {
        return invoke(json instanceof String ? fromString : fromBytes, json, type);
    }

    byte[] write(Object value) throws Exception {
        return (byte[]) invoke(toBytes, value);
    }

    private Object invoke(Method method, Object... arguments) throws Exception {
        try {
            return method.invoke(mapper, arguments);
        } catch (InvocationTargetException e) {
            if (e.getTargetException() instanceof Error error) {
                throw error;
            }
            throw (Exception) e.getTargetException();
        }
    }
}
