package dev.headrace.serializers.access;

import dev.headrace.types.FieldAccessor;
import dev.headrace.types.TypeInformation;

/** The superclass of the generated accessors, each of which reaches one direct field. */
abstract class GeneratedAccessor<T, F> implements FieldAccessor<T, F> {
    private final TypeInformation<F> fieldType;

    GeneratedAccessor(TypeInformation<F> fieldType) {
        this.fieldType = fieldType;
    }

    @Override
    public final TypeInformation<F> fieldType() {
        return fieldType;
    }
}
