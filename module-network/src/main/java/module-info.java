import org.jspecify.annotations.NullMarked;

/** Moves serialized records between threads, through files and between processes, in pooled buffers, with back pressure. */
@NullMarked
module dev.headrace.network {
    requires transitive dev.headrace.types;

    exports dev.headrace.network;

    uses dev.headrace.network.BlockCodec;
}
