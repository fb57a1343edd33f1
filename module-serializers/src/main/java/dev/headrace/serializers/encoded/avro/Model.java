package dev.headrace.serializers.encoded.avro;

import dev.headrace.types.InvalidTypesException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericData;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/**
 * The Java classes that stand for a schema's types: generated ones, or Avro's generic ones.
 *
 * @param root the generated class that the schema comes from, or null
 */
record Model(GenericData data, @Nullable Class<?> root) {
    /** Knows the conversions that Avro brings, since a generic record may hold what they make. */
    static final Model GENERIC = new Model(withOwnConversions(), null);

    static Model of(GenericContainer prototype) {
        return new Model(
                prototype instanceof SpecificRecordBase record ? record.getSpecificData() : new SpecificData(),
                prototype.getClass());
    }

    private static GenericData withOwnConversions() {
        GenericData data = new GenericData();
        // Each version of Avro has more of them.
        Stream.of(Conversions.class, TimeConversions.class)
                .flatMap(holder -> Arrays.stream(holder.getClasses()))
                .filter(Conversion.class::isAssignableFrom)
                .forEach(conversion -> data.addLogicalTypeConversion(
                        (Conversion<?>) maker(conversion).get()));
        return data;
    }

    static Supplier<Object> maker(Class<?> type) {
        Function<Object[], Object> constructor = constructor(type);
        Object[] nothing = {};
        return () -> constructor.apply(nothing);
    }

    static Function<Object[], Object> constructor(Class<?> type, Class<?>... parameters) {
        try {
            Constructor<?> constructor = type.getConstructor(parameters);
            constructor.trySetAccessible();
            return arguments -> {
                try {
                    return constructor.newInstance(arguments);
                } catch (ReflectiveOperationException e) {
                    throw new InvalidTypesException("Cannot make a " + type.getName() + ": " + e, e);
                }
            };
        } catch (NoSuchMethodException e) {
            throw new InvalidTypesException(
                    "Cannot make a " + type.getName() + ", which lacks " + e.getMessage() + ".", e);
        }
    }

    boolean isGenerated() {
        return root != null;
    }

    /** The generated class of a record, an enum or a fixed; null in the generic model. */
    @Nullable
    Class<?> classOf(Schema named) {
        return root == null ? null : load(SpecificData.getClassName(named), root);
    }

    /** The class that a generated field has in the place of a string, as a property of the schema names it; or null. */
    @Nullable
    Class<?> classIn(Schema schema, String property) {
        String name = schema.getProp(property);
        return root == null || name == null ? null : load(name, root);
    }

    private static Class<?> load(String name, Class<?> root) {
        try {
            return Class.forName(name, false, root.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new InvalidTypesException(root.getName() + " needs " + name + ", but there is no such class.", e);
        }
    }

    @Nullable
    Conversion<?> conversionOf(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        return logical == null ? null : data.getConversionFor(logical);
    }
}
