import org.jspecify.annotations.NullMarked;

/** Files and folders as sources and sinks. */
@NullMarked
module dev.headrace.files {
    requires transitive dev.headrace.datastream;

    exports dev.headrace.files;
    exports dev.headrace.files.sink;
}
