package dev.headrace.datastream.runtime.bridge;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * How an extension adds an operator of its own to a job. Users have no such way, so this package is exported to
 * extensions alone, and reaches the stream's package-private method by reflection.
 *
 * <p>The extension opens the package of its templates to this module, and each template declares {@code static
 * MethodHandles.Lookup lookup()}, through which it is copied.
 */
public final class Steps {
    private Steps() {}

    public static <IN, OUT> SingleOutputStreamOperator<OUT> add(
            DataStream<IN> input, String name, TypeInformation<OUT> type, Recipe<Operator<IN, OUT>> operator) {
        return add(input, null, name, type, operator);
    }

    /** With a second stream, the operator must be a {@link dev.headrace.datastream.spi.operator.TwoInputOperator}. */
    @SuppressWarnings("unchecked")
    public static <IN, OUT> SingleOutputStreamOperator<OUT> add(
            DataStream<IN> first,
            @Nullable DataStream<?> second,
            String name,
            TypeInformation<OUT> type,
            Recipe<Operator<IN, OUT>> operator) {
        try {
            Method method = DataStream.class.getDeclaredMethod(
                    "transformForExtension", DataStream.class, String.class, TypeInformation.class, Recipe.class);
            method.setAccessible(true);
            return (SingleOutputStreamOperator<OUT>) method.invoke(first, second, name, type, operator);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DataStream has lost the method that extensions call.", e);
        }
    }
}
