package dev.headrace.datastream;

import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TupleTypeInfo;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;

/** Turns a field's position into its path. */
final class FieldPaths {
    private FieldPaths() {}

    static String[] at(TypeInformation<?> type, int[] positions) {
        return Arrays.stream(positions).mapToObj(position -> at(type, position)).toArray(String[]::new);
    }

    static String at(TypeInformation<?> type, int position) {
        if (type instanceof CompositeType<?> composite) {
            if (!(type instanceof TupleTypeInfo<?>) && !type.getTypeClass().isRecord()) {
                throw new InvalidTypesException("The fields of " + type + " have no positions; name one of "
                        + Arrays.toString(composite.getFieldNames()) + ".");
            }
            if (position >= 0 && position < composite.getArity()) {
                return composite.getFieldNames()[position];
            }
        } else if (type.getTypeClass().isArray() && position >= 0) {
            return String.valueOf(position);
        } else if (position == 0) {
            return "*";
        }
        throw new InvalidTypesException(type + " has no field at position " + position
                + ". If erasure removed the type, state it with returns(...).");
    }
}
