import org.jspecify.annotations.NullMarked;

/** Files and folders as sources and sinks. */
@NullMarked
@SuppressWarnings("module") // The Kafka module is built later.
module dev.headrace.files {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;
    requires de.siegmar.fastcsv;
    requires tools.jackson.core;

    exports dev.headrace.files;
    exports dev.headrace.files.lookup;
    exports dev.headrace.files.sink;
    exports dev.headrace.files.json to
            dev.headrace.kafka;
}
