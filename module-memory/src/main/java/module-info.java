import org.jspecify.annotations.NullMarked;

/** Memory segments, the budgets and pools that lend them, views that read and write bytes, and a sorter on top. */
@NullMarked
@SuppressWarnings("module") // The modules named below are compiled after this one.
module dev.headrace.memory {
    requires static transitive org.jspecify;

    exports dev.headrace.memory;
    exports dev.headrace.memory.model;
    exports dev.headrace.memory.paged;
    exports dev.headrace.memory.sort;
    exports dev.headrace.memory.jit to
            dev.headrace.kryo,
            dev.headrace.network,
            dev.headrace.datastream,
            dev.headrace.cep;
    exports dev.headrace.memory.lock to
            dev.headrace.datastream,
            dev.headrace.files;

    // Sizes and durations are written in one form.
    exports dev.headrace.memory.text to
            dev.headrace.datastream;
}
