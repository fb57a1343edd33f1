import org.jspecify.annotations.NullMarked;

/** Files and folders as sources and sinks. */
@NullMarked
module dev.headrace.files {
    requires transitive dev.headrace.datastream;
    requires transitive dev.headrace.formats;

    exports dev.headrace.files;
    exports dev.headrace.files.lookup;
    exports dev.headrace.files.sink;
}
