import org.jspecify.annotations.NullMarked;

/** LZ4 compression for blocking partitions. It stands apart because jlink rejects its library, an automatic module. */
@NullMarked
@SuppressWarnings({"requires-automatic", "module"}) // The digit in the name is no version.
module dev.headrace.lz4 {
    requires dev.headrace.network;
    requires org.lz4.java;

    provides dev.headrace.network.BlockCodec with
            dev.headrace.lz4.Lz4Codec;
}
