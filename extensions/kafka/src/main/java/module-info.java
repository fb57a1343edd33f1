import org.jspecify.annotations.NullMarked;

/** Kafka topics as sources and sinks. */
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Kafka's client has no descriptor.
module dev.headrace.kafka {
    requires transitive dev.headrace.datastream;
    requires transitive kafka.clients;
    requires transitive dev.headrace.formats;
    requires dev.headrace.serializers;
    requires java.sql;

    exports dev.headrace.kafka.schema;
    exports dev.headrace.kafka.sink;
    exports dev.headrace.kafka.source;

    // Checkpoints store splits.
    opens dev.headrace.kafka.source to
            dev.headrace.serializers;
}
