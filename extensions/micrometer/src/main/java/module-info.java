import org.jspecify.annotations.NullMarked;

/** A job's metrics as Micrometer meters. */
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Micrometer has no descriptor.
module dev.headrace.micrometer {
    requires transitive dev.headrace.datastream;
    requires transitive micrometer.core;

    exports dev.headrace.micrometer;
}
