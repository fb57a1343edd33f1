import org.jspecify.annotations.NullMarked;

/** Database tables as lookup tables and sinks. */
@NullMarked
module dev.headrace.jdbc {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;

    exports dev.headrace.jdbc;

    uses java.sql.Driver;
}
