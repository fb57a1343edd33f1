import org.jspecify.annotations.NullMarked;

/** Moves serialized records between threads through pooled buffers, with back pressure. */
@NullMarked
module dev.headrace.network {
    requires transitive dev.headrace.types;

    exports dev.headrace.network;
}
