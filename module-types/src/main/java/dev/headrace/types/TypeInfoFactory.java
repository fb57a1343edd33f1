package dev.headrace.types;

import java.lang.reflect.Type;
import java.util.Map;

/** Describes a class that is annotated with {@link TypeInfo} or registered. It needs a constructor without arguments. */
public abstract class TypeInfoFactory<T> {
    protected TypeInfoFactory() {}

    /** The description of {@code type}, whose type parameters stand for {@code genericParameters}. */
    public abstract TypeInformation<T> createTypeInfo(Type type, Map<String, TypeInformation<?>> genericParameters);
}
