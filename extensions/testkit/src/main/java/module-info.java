import org.jspecify.annotations.NullMarked;

/** Random values of any type, a check that its serializer and comparator keep their laws, and a probe for lookup tables. */
@NullMarked
module dev.headrace.testkit {
    requires transitive dev.headrace.types;
    requires transitive net.jqwik.api;
    requires static transitive dev.headrace.datastream;
    requires dev.headrace.serializers;

    exports dev.headrace.testkit;
}
