import org.jspecify.annotations.NullMarked;

/** Fixed-size memory segments, the bounded pools that lend them, and views that read and write bytes. */
@NullMarked
module dev.headrace.memory {
    requires static transitive org.jspecify;

    exports dev.headrace.memory;
}
