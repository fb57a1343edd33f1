import org.jspecify.annotations.NullMarked;

/** From bytes to records and back. */
@NullMarked
module dev.headrace.formats {
    requires transitive dev.headrace.datastream;
}
