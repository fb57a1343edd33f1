import org.jspecify.annotations.NullMarked;

/** Files and folders as sources and sinks. */
@NullMarked
module dev.headrace.files {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;
    requires de.siegmar.fastcsv;
    requires tools.jackson.core;

    exports dev.headrace.files;
    exports dev.headrace.files.lookup;
    exports dev.headrace.files.sink;
}
