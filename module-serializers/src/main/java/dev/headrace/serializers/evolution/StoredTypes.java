package dev.headrace.serializers.evolution;

import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.ObjectArrayTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds today's type for a stored schema, where no declaration says what it should be read as. */
final class StoredTypes {
    private static final int MAX_NESTING = 64;

    private StoredTypes() {}

    static TypeInformation<?> describe(
            Schema schema, int position, @Nullable ClassLoader loader, Predicate<Class<?>> admitted) {
        return describe(schema, position, loader, admitted, 0);
    }

    private static TypeInformation<?> describe(
            Schema schema, int position, @Nullable ClassLoader loader, Predicate<Class<?>> admitted, int depth) {
        Schema.Node node = schema.nodes().get(position);
        Class<?> type = load(node.name(), loader);
        if (!admitted.test(type)) {
            throw new InvalidTypesException(ClassFinder.undeclared(type));
        }
        if (node.kind() == Schema.Kind.ENCODED
                && node.details().size() == 1
                && TypeInformation.of(type) instanceof EncodedTypeInfo<?> encoded
                && encoded.getLibrary() == EncodedTypeInfo.Library.AVRO
                && type.getPackageName().endsWith(".avro.generic")) {
            return Types.AVRO(type, node.details().get(0));
        }
        boolean structural = switch (node.kind()) {
            case ARRAY, COLLECTION, MAP, OPTIONAL, ROW -> true;
            case TUPLE -> type.getSuperclass() == Tuple.class;
            default -> false;
        };
        if (!structural || depth > MAX_NESTING) {
            return TypeInformation.of(type);
        }
        List<TypeInformation<?>> parts = new ArrayList<>();
        for (int part : node.parts()) {
            parts.add(describe(schema, part, loader, admitted, depth + 1));
        }
        if (node.kind() == Schema.Kind.ROW) {
            // The last member is the row's kind.
            int arity = parts.size() - 1;
            String[] names = node.labels().stream()
                    .limit(arity)
                    .map(FieldMatching::nameIn)
                    .toArray(String[]::new);
            return new RowTypeInfo(parts.subList(0, arity).toArray(new TypeInformation<?>[0]), names);
        }
        return type.isArray() ? ObjectArrayTypeInfo.getInfoFor(parts.get(0)) : TypeExtractor.getForClass(type, parts);
    }

    /** A type that reads a self-describing node, even if the class that was declared is gone. */
    static TypeInformation<?> selfDescribing(Schema.Node node) {
        return node.name().equals(Row.class.getName())
                ? TypeInformation.of(Row.class)
                : TypeInformation.of(Object.class);
    }

    /** The class of a value or of an array of primitives. */
    static Class<?> builtIn(Schema.Node node) {
        Class<?> type = load(node.name(), null);
        if (BasicTypeInfo.getInfoFor(type) == null
                && !(type.isArray() && type.componentType().isPrimitive())) {
            throw new InvalidTypesException("The snapshot is corrupt: " + node.name() + " is no built-in value.");
        }
        return type;
    }

    /** The class or primitive of that name, not initialized. */
    static Class<?> load(String name, @Nullable ClassLoader loader) {
        for (Primitive primitive : Primitive.values()) {
            if (primitive.type().getName().equals(name)) {
                return primitive.type();
            }
        }
        try {
            return Class.forName(name, false, loader == null ? StoredTypes.class.getClassLoader() : loader);
        } catch (ClassNotFoundException e) {
            throw new InvalidTypesException("The stored data holds a " + name + ", but there is no such class.", e);
        }
    }
}
