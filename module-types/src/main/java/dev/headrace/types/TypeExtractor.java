package dev.headrace.types;

import dev.headrace.types.tuple.Tuple;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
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

    public static TypeInformation<?> createTypeInfo(Type type) {
        return new TypeScope().describe(type);
    }

    /** The type of a value. A tuple's field types are those of its fields' values. */
    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<T> getForObject(@Nullable T value) {
        if (value == null) {
            return (TypeInformation<T>) GenericTypeInfo.UNKNOWN;
        }
        if (value instanceof Tuple tuple && value.getClass().getSuperclass() == Tuple.class) {
            TypeInformation<?>[] fields = new TypeInformation<?>[tuple.getArity()];
            Arrays.setAll(fields, position -> getForObject(tuple.getField(position)));
            return (TypeInformation<T>) new TupleTypeInfo<>(fields);
        }
        if (value instanceof List<?> list) {
            return (TypeInformation<T>) new ListTypeInfo<>(getForObject(list.isEmpty() ? null : list.get(0)));
        }
        return (TypeInformation<T>)
                createTypeInfo(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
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
