import org.jspecify.annotations.NullMarked;

/** A driver for jobs, random values of any type, a check of its serializer's laws, and a probe for lookup tables. */
@NullMarked
module dev.headrace.testkit {
    requires transitive dev.headrace.types;
    requires transitive net.jqwik.api;
    requires static transitive dev.headrace.datastream;
    requires dev.headrace.serializers;

    exports dev.headrace.testkit;
}
