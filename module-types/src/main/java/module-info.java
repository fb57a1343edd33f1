import org.jspecify.annotations.NullMarked;

/** Descriptions of Java types, their extraction from classes and functions, and the serializer contracts. */
@NullMarked
module dev.headrace.types {
    requires transitive dev.headrace.memory;

    exports dev.headrace.types;
    exports dev.headrace.types.tuple;

    uses dev.headrace.types.SerializerFactory;
}
