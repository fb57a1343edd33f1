package dev.headrace.types;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the compiler recorded about a serializable lambda or method reference. */
final class LambdaSignature {
    private final SerializedLambda lambda;
    private final @Nullable ClassLoader loader;

    private LambdaSignature(SerializedLambda lambda, @Nullable ClassLoader loader) {
        this.lambda = lambda;
        this.loader = loader;
    }

    /** The signature of {@code function}, or null if it is not a serializable lambda. */
    static @Nullable LambdaSignature of(Object function) {
        if (!function.getClass().isSynthetic() || !(function instanceof Serializable)) {
            return null;
        }
        try (Interceptor stream = new Interceptor()) {
            stream.writeObject(function);
            return stream.lambda == null
                    ? null
                    : new LambdaSignature(stream.lambda, function.getClass().getClassLoader());
        } catch (IOException e) {
            throw new InvalidTypesException(
                    "Cannot read the signature of " + function + "; state its type with returns(...).", e);
        }
    }

    /** The return type; a method reference keeps its generic arguments, and can take variables from {@code inputs}. */
    TypeInformation<?> returnType(List<TypeInformation<?>> inputs) {
        Class<?> erased = MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), loader)
                .returnType();
        Method method = erased.getTypeParameters().length == 0 && !erased.isArray() ? null : implementation();
        if (method == null) {
            return TypeExtractor.getForClass(erased);
        }
        // The inputs are the last arguments. If there is one more than the method has parameters, it is the receiver.
        int captured = method.getParameterCount() - inputs.size();
        TypeScope scope = captured < 0
                ? TypeScope.of(inputs.get(0).getTypeClass(), inputs.get(0).getTypeArguments())
                : new TypeScope();
        for (int i = Math.max(0, -captured); i < inputs.size(); i++) {
            scope.learn(method.getGenericParameterTypes()[captured + i], inputs.get(i));
        }
        TypeInformation<?> declared = scope.describe(method.getGenericReturnType());
        return declared.getTypeClass() == erased ? declared : TypeExtractor.getForClass(erased);
    }

    /** The first type argument of the last parameter, which only a method reference keeps. */
    TypeInformation<?> collectedType() {
        Method method = implementation();
        if (method != null
                && method.getParameterCount() > 0
                && method.getGenericParameterTypes()[method.getParameterCount() - 1]
                        instanceof ParameterizedType collector) {
            return new TypeScope().describe(collector.getActualTypeArguments()[0]);
        }
        return GenericTypeInfo.UNKNOWN;
    }

    /** The method that the lambda calls, or null for a constructor or an inherited method. */
    private @Nullable Method implementation() {
        MethodType signature = MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader);
        try {
            return Class.forName(lambda.getImplClass().replace('/', '.'), false, loader)
                    .getDeclaredMethod(lambda.getImplMethodName(), signature.parameterArray());
        } catch (ClassNotFoundException | NoSuchMethodException e) {
            return null;
        }
    }

    /** Serialization is the one way to a lambda's description that needs no access to the user's module. */
    private static final class Interceptor extends ObjectOutputStream {
        private @Nullable SerializedLambda lambda;

        Interceptor() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (object instanceof SerializedLambda found) {
                lambda = found;
            }
            return null;
        }
    }
}
