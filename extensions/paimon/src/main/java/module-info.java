import org.jspecify.annotations.NullMarked;

/** Apache Paimon tables as lookup tables. */
@NullMarked
@SuppressWarnings("requires-automatic")
module dev.headrace.paimon {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;
    requires paimon.bundle;

    exports dev.headrace.paimon;
}
