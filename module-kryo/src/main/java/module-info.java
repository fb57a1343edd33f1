import org.jspecify.annotations.NullMarked;

/** Serializes with Kryo the classes that no generated serializer covers. An image that has none can leave it out. */
@NullMarked
@SuppressWarnings("requires-automatic")
module dev.headrace.kryo {
    requires dev.headrace.types;
    requires com.esotericsoftware.kryo;
    requires org.objenesis;

    // Objenesis makes instances without a constructor through this module, but cannot say so itself.
    requires jdk.unsupported;

    provides dev.headrace.types.spi.FallbackFactory with
            dev.headrace.kryo.KryoFallback;
}
