import org.jspecify.annotations.NullMarked;

/** From bytes to records and back, for the connectors. */
@NullMarked
@SuppressWarnings("module") // The connectors are built later.
module dev.headrace.formats {
    requires transitive dev.headrace.datastream;
    requires transitive com.fasterxml.jackson.annotation;
    requires dev.headrace.serializers;
    requires de.siegmar.fastcsv;
    requires tools.jackson.databind;

    exports dev.headrace.formats;
    exports dev.headrace.formats.csv to
            dev.headrace.files;
    exports dev.headrace.formats.json to
            dev.headrace.files,
            dev.headrace.kafka;
    exports dev.headrace.formats.text to
            dev.headrace.files;
    exports dev.headrace.formats.values to
            dev.headrace.files,
            dev.headrace.kafka;
}
