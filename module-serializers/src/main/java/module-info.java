import org.jspecify.annotations.NullMarked;

/** Generates the serializers, key equivalences and field accessors that type descriptions hand out. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic"}) // The modules that it exports to are compiled after this one.
module dev.headrace.serializers {
    requires transitive dev.headrace.types;
    requires net.bytebuddy;

    // Only to compile against. A job that has their classes brings them, and Encodings links to that copy.
    requires static com.google.protobuf;
    requires static org.apache.avro;

    exports dev.headrace.serializers;
    exports dev.headrace.serializers.inspect to
            dev.headrace.testkit;
    exports dev.headrace.serializers.schema to
            dev.headrace.datastream;
    exports dev.headrace.serializers.keys to
            dev.headrace.datastream,
            dev.headrace.rocksdb;
    exports dev.headrace.serializers.binding to
            dev.headrace.datastream,
            dev.headrace.formats,
            dev.headrace.jdbc,
            dev.headrace.paimon;

    // Operators are copied per graph node for the same reason that containers are copied per element type.
    exports dev.headrace.serializers.copies to
            dev.headrace.datastream;

    uses dev.headrace.types.spi.FallbackFactory;

    provides dev.headrace.types.SerializerFactory with
            dev.headrace.serializers.provider.GeneratingFactory;
}
