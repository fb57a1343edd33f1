import org.jspecify.annotations.NullMarked;

/** Random values of any type, and a check that its serializer and comparator keep their laws. */
@NullMarked
module dev.headrace.testkit {
    requires transitive dev.headrace.types;
    requires transitive net.jqwik.api;
    requires dev.headrace.serializers;

    exports dev.headrace.testkit;
}
