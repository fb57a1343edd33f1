import org.jspecify.annotations.NullMarked;

/** Descriptions of Java types, their extraction from classes and functions, and the serializer contracts. */
@NullMarked
@SuppressWarnings("module") // The modules named below are compiled after this one.
module dev.headrace.types {
    requires transitive dev.headrace.memory;
    requires transitive java.sql;

    exports dev.headrace.types;
    exports dev.headrace.types.tuple;
    exports dev.headrace.types.spi to
            dev.headrace.serializers,
            dev.headrace.kryo;

    uses dev.headrace.types.SerializerFactory;
}
