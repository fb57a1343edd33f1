import org.jspecify.annotations.NullMarked;

@NullMarked
module dev.headrace.starter {
    requires dev.headrace.datastream;

    // Lets Headrace generate serializers for the classes in this package.
    opens dev.headrace.starter to
            dev.headrace.serializers;
}
