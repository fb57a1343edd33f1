package dev.headrace.flink.types;

import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeComparator;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.EnumTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * One of our types whose {@code hashCode}, by which Flink routes a key, differs between equal values or between JVMs.
 * Flink's {@code keyBy} does not ask a type whether it can be a key. It refuses the descriptions of enums, so this is one.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Its class is no enum.
public final class UnhashableTypeInfo extends EnumTypeInfo {
    private static final long serialVersionUID = 1L;

    private final GeneratedTypeInfo<?> type;
    private final String cause;

    private UnhashableTypeInfo(GeneratedTypeInfo<?> type, String cause) {
        super(Thread.State.class);
        this.type = type;
        this.cause = cause;
    }

    /** Flink's description of the type, which its {@code keyBy} refuses if the type's hash is sure to be of no use. */
    public static <T> org.apache.flink.api.common.typeinfo.TypeInformation<T> unlessHashable(TypeInformation<T> type) {
        GeneratedTypeInfo<T> whole = new GeneratedTypeInfo<>(type, new dev.headrace.types.SerializerConfig());
        Class<?> part = hashedByIdentity(type, new HashSet<>());
        return part == null
                ? whole
                : new UnhashableTypeInfo(whole, "the hashCode of " + part.getSimpleName() + " depends on identity");
    }

    /** The class in the type whose hash is that of an instance, or null. A {@code hashCode} that a user wrote is trusted. */
    private static @Nullable Class<?> hashedByIdentity(TypeInformation<?> type, Set<TypeInformation<?>> seen) {
        Class<?> owner = type.getTypeClass();
        Method hashCode = owner.isInterface() ? null : method(owner, "hashCode");
        boolean concrete = owner != Object.class && !Modifier.isAbstract(owner.getModifiers());
        if (owner.isArray()
                || owner.isEnum()
                || owner == MathContext.class
                || (concrete && hashCode != null && hashCode.getDeclaringClass() == Object.class)
                || (type instanceof EncodedTypeInfo<?> && method(owner, "getDescriptorForType") != null)) {
            return owner;
        }
        List<TypeInformation<?>> parts = new ArrayList<>();
        if (type instanceof SealedTypeInfo<?> sealed) {
            parts.addAll(sealed.getSubtypes());
        } else if (type instanceof PojoTypeInfo<?> pojo) {
            // The method that the compiler gives a record is final.
            if (owner.isRecord() && hashCode != null && Modifier.isFinal(hashCode.getModifiers())) {
                pojo.getFields().forEach(field -> parts.add(field.getTypeInformation()));
            }
        } else if (!(type instanceof RowTypeInfo)) {
            parts.addAll(type.getTypeArguments());
        }
        for (TypeInformation<?> part : seen.add(type) ? parts : List.<TypeInformation<?>>of()) {
            Class<?> found = hashedByIdentity(part, seen);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static @Nullable Method method(Class<?> owner, String name) {
        try {
            return owner.getMethod(name);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    @Override
    public Class getTypeClass() {
        return type.getTypeClass();
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public TypeSerializer createSerializer(SerializerConfig config) {
        return type.createSerializer(config);
    }

    @Override
    public TypeComparator createComparator(boolean ascending, ExecutionConfig config) {
        throw new UnsupportedOperationException("Flink cannot sort by " + type + ".");
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof UnhashableTypeInfo;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UnhashableTypeInfo that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }

    /** Flink's refusal shows nothing else of the type. */
    @Override
    public String toString() {
        return type + " (no key, since " + cause + ")";
    }
}
