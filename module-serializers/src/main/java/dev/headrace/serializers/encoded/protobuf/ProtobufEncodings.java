package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.GeneratedMessageLite;
import dev.headrace.serializers.encoded.Encoding;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.SerializerConfig;

/** Chooses the encoding of one of Protobuf's types, without loading a class that its lite runtime lacks. */
public final class ProtobufEncodings implements Encoding.Factory {
    @Override
    public Encoding create(EncodedTypeInfo<?> type, SerializerConfig config) {
        Class<?> owner = type.getTypeClass();
        if (ByteString.class.isAssignableFrom(owner)) {
            return new ByteStrings();
        }
        if (GeneratedMessageLite.class.isAssignableFrom(owner)) {
            return new LiteMessages(owner, config);
        }
        return owner.getPackageName().equals(ByteString.class.getPackageName())
                        && owner.getSimpleName().equals("DynamicMessage")
                ? new DynamicMessages(config)
                : new GeneratedMessages(owner, config);
    }
}
