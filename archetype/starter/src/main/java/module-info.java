import org.jspecify.annotations.NullMarked;

@NullMarked
module dev.headrace.starter {
    requires dev.headrace.datastream;
    requires dev.headrace.files;

    // Lets Headrace generate serializers for the classes in this package.
    opens dev.headrace.starter to
            dev.headrace.serializers;
}
