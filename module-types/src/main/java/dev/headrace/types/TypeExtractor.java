package dev.headrace.types;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads types from classes, values and functions. What erasure has removed comes back as a {@link GenericTypeInfo} of
 * {@code Object}.
 */
public final class TypeExtractor {
    private TypeExtractor() {}

    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<T> getForClass(Class<T> type) {
        return (TypeInformation<T>) createTypeInfo(type);
    }

    /** A generic class with one argument for each of its type parameters. */
    public static TypeInformation<?> getForClass(Class<?> type, List<TypeInformation<?>> arguments) {
        if (arguments.size() != type.getTypeParameters().length) {
            throw new InvalidTypesException(type.getName() + " does not take the type arguments " + arguments + ".");
        }
        return TypeCatalog.describe(type, arguments);
    }

    public static TypeInformation<?> createTypeInfo(Type type) {
        return new TypeScope().describe(type);
    }

    /** The type of a value. Those of a tuple's or row's fields, and of a collection's elements, come from their values. */
    public static <T> TypeInformation<T> getForObject(@Nullable T value) {
        return getForObjects(Collections.singleton(value));
    }

    /** The narrowest type that covers all the values, as {@link #getForObject} sees them. */
    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<T> getForObjects(Collection<? extends T> values) {
        return (TypeInformation<T>) ValueTypes.covering(values, 0);
    }

    /** The type of a subclass, with the type arguments that follow from its parent's. */
    public static TypeInformation<?> getForSubclass(TypeInformation<?> parent, Class<?> subclass) {
        TypeScope scope = TypeScope.of(subclass, List.of());
        TypeVariable<?>[] parameters = parent.getTypeClass().getTypeParameters();
        for (int i = 0;
                i < Math.min(parameters.length, parent.getTypeArguments().size());
                i++) {
            scope.learn(parameters[i], parent.getTypeArguments().get(i));
        }
        return TypeCatalog.describe(subclass, scope.describeArguments(subclass.getTypeParameters()));
    }

    /** The class that describes a value: its own, unless that is a detail of an enum's or a library's implementation. */
    public static Class<?> classOf(Object value) {
        Class<?> type = value.getClass();
        if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass();
        }
        for (Class<?> part = type.getSuperclass(); part != null && part != Object.class; part = part.getSuperclass()) {
            if (part.getName().equals(EncodedTypeInfo.BYTE_STRING)) {
                return part;
            }
        }
        // The anonymous class of a container comes from double-brace initialization.
        if (!(PojoShape.belongsToJdk(type) || type.isAnonymousClass())
                || value instanceof String
                || value instanceof Number) {
            return type;
        }
        if (value instanceof Collection<?>) {
            return value instanceof List<?> ? List.class : value instanceof Set<?> ? Set.class : Collection.class;
        }
        if (value instanceof Map<?, ?>) {
            return value instanceof Properties ? type : Map.class;
        }
        if (value instanceof Charset || value instanceof Path) {
            return value instanceof Path ? Path.class : Charset.class;
        }
        return value instanceof ZoneId && !(value instanceof ZoneOffset) ? ZoneId.class : type;
    }

    /**
     * The type that a function produces, whether it is a class, a lambda or a method reference.
     *
     * @param contract the generic interface or class that the function implements
     * @param output which of the contract's type parameters is produced
     * @param inputs the types that the contract's first type parameters have in this use
     */
    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<T> getOutputType(
            Object function, Class<?> contract, int output, TypeInformation<?>... inputs) {
        if (function instanceof ResultTypeQueryable<?> queryable) {
            return (TypeInformation<T>) queryable.getProducedType();
        }
        LambdaSignature lambda = LambdaSignature.of(function);
        if (lambda == null) {
            return getTypeArgument(function, contract, output, inputs);
        }
        return (TypeInformation<T>)
                (returnsNothing(contract) ? lambda.collectedType() : lambda.returnType(List.of(inputs)));
    }

    /** As {@link #getOutputType}, for any type parameter of a contract that {@code instance}'s class implements. */
    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<T> getTypeArgument(
            Object instance, Class<?> contract, int position, TypeInformation<?>... inputs) {
        TypeScope scope = TypeScope.of(instance.getClass(), List.of());
        for (int i = 0; i < inputs.length; i++) {
            scope.learn(contract.getTypeParameters()[i], inputs[i]);
        }
        return (TypeInformation<T>) scope.describe(contract.getTypeParameters()[position]);
    }

    private static boolean returnsNothing(Class<?> functionalInterface) {
        for (Method method : functionalInterface.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers())) {
                return method.getReturnType() == void.class;
            }
        }
        return false;
    }
}
