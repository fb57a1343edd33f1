import org.jspecify.annotations.NullMarked;

/** Moves serialized records between threads, through files and between processes, in pooled buffers, with back pressure. */
@NullMarked
module dev.headrace.network {
    requires transitive dev.headrace.types;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;

    exports dev.headrace.network;
    exports dev.headrace.network.remote;

    uses dev.headrace.network.BlockCodec;
}
