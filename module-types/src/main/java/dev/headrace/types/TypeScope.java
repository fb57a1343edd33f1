package dev.headrace.types;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known about the type variables of one class and its ancestors, or of one method. */
final class TypeScope {
    // A subclass's "extends Parent<X>" binds Parent's variables to X, which may itself mention variables.
    private final Map<TypeVariable<?>, Type> inherited = new HashMap<>();
    private final Map<TypeVariable<?>, TypeInformation<?>> known = new HashMap<>();
    private final Set<TypeVariable<?>> expanding = new HashSet<>();

    /** The scope inside {@code type}, whose own variables take {@code arguments}, as far as those go. */
    static TypeScope of(Class<?> type, List<TypeInformation<?>> arguments) {
        TypeScope scope = new TypeScope();
        TypeVariable<?>[] variables = type.getTypeParameters();
        for (int i = 0; i < Math.min(variables.length, arguments.size()); i++) {
            scope.known.put(variables[i], arguments.get(i));
        }
        scope.inheritFrom(type);
        return scope;
    }

    private void inheritFrom(@Nullable Type ancestor) {
        if (ancestor == null) {
            return;
        }
        Class<?> raw = erase(ancestor);
        if (ancestor instanceof ParameterizedType parameterized) {
            for (int i = 0; i < raw.getTypeParameters().length; i++) {
                inherited.put(raw.getTypeParameters()[i], parameterized.getActualTypeArguments()[i]);
            }
        }
        inheritFrom(raw.getGenericSuperclass());
        for (Type implemented : raw.getGenericInterfaces()) {
            inheritFrom(implemented);
        }
    }

    /** Learns the variables in {@code declared} from the type that a value of it actually has. */
    void learn(Type declared, TypeInformation<?> actual) {
        if (declared instanceof TypeVariable<?> variable) {
            Type binding = inherited.get(variable);
            if (binding == null) {
                known.putIfAbsent(variable, actual);
            } else if (expanding.add(variable)) {
                learn(binding, actual);
                expanding.remove(variable);
            }
        } else if (declared instanceof WildcardType wildcard) {
            learn(wildcard.getUpperBounds()[0], actual);
        } else if (declared instanceof GenericArrayType array
                && actual instanceof ObjectArrayTypeInfo<?, ?> actualArray) {
            learn(array.getGenericComponentType(), actualArray.getComponentInfo());
        } else if (declared instanceof ParameterizedType parameterized
                && parameterized.getRawType() == actual.getTypeClass()) {
            for (int i = 0; i < actual.getTypeArguments().size(); i++) {
                learn(
                        parameterized.getActualTypeArguments()[i],
                        actual.getTypeArguments().get(i));
            }
        }
    }

    TypeInformation<?> describe(Type type) {
        if (type instanceof TypeVariable<?> variable) {
            return describeVariable(variable);
        }
        if (type instanceof WildcardType wildcard) {
            return describe(wildcard.getUpperBounds()[0]);
        }
        if (type instanceof GenericArrayType array) {
            return ObjectArrayTypeInfo.getInfoFor(describe(array.getGenericComponentType()));
        }
        return TypeCatalog.describe(erase(type), describeArguments(type));
    }

    List<TypeInformation<?>> describeArguments(Type type) {
        if (type instanceof ParameterizedType parameterized) {
            return describeArguments(parameterized.getActualTypeArguments());
        }
        // A raw type's variables are not this scope's, even where the class is the same.
        return type instanceof Class<?> raw ? new TypeScope().describeArguments(raw.getTypeParameters()) : List.of();
    }

    List<TypeInformation<?>> describeArguments(Type[] arguments) {
        List<TypeInformation<?>> described = new ArrayList<>();
        for (Type argument : arguments) {
            described.add(describeArgument(argument));
        }
        return described;
    }

    private TypeInformation<?> describeArgument(Type argument) {
        // Expanding the bound of an unknown variable could go round in circles, as in "T extends Node<T>".
        boolean unbound =
                argument instanceof TypeVariable<?> && !known.containsKey(argument) && !inherited.containsKey(argument);
        return unbound ? GenericTypeInfo.UNKNOWN : describe(argument);
    }

    private TypeInformation<?> describeVariable(TypeVariable<?> variable) {
        TypeInformation<?> given = known.get(variable);
        // An erased argument is still known to lie within its bound.
        if (given != null && !given.equals(GenericTypeInfo.UNKNOWN)) {
            return given;
        }
        if (!expanding.add(variable)) {
            return GenericTypeInfo.UNKNOWN;
        }
        TypeInformation<?> described = describe(inherited.getOrDefault(variable, variable.getBounds()[0]));
        expanding.remove(variable);
        return described;
    }

    private static Class<?> erase(Type classOrParameterized) {
        return (Class<?>)
                (classOrParameterized instanceof ParameterizedType parameterized
                        ? parameterized.getRawType()
                        : classOrParameterized);
    }
}
