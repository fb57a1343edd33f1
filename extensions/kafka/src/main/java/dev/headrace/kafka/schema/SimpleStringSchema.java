package dev.headrace.kafka.schema;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Messages as text, in UTF-8 unless told otherwise. What the charset cannot express is an error, in both directions. */
public class SimpleStringSchema implements DeserializationSchema<String>, SerializationSchema<String> {
    private static final long serialVersionUID = 1L;

    private final String charsetName;
    private transient @Nullable Charset charset;

    public SimpleStringSchema() {
        this(StandardCharsets.UTF_8);
    }

    public SimpleStringSchema(Charset charset) {
        charsetName = charset.name();
    }

    public Charset getCharset() {
        if (charset == null) {
            charset = Charset.forName(charsetName);
        }
        return charset;
    }

    @Override
    public String deserialize(byte @Nullable [] message) throws IOException {
        if (message == null) {
            throw new IOException(
                    "The message is a tombstone: it has no value. To read those, write a schema for them.");
        }
        String text = new String(message, getCharset());
        try {
            // The strict decoder is slower, and is needed only where the quick one may have replaced something.
            return text.indexOf('\ufffd') < 0
                    ? text
                    : getCharset().newDecoder().decode(ByteBuffer.wrap(message)).toString();
        } catch (CharacterCodingException e) {
            throw new IOException(
                    "The message is not " + charsetName + " text. Give its charset to SimpleStringSchema.", e);
        }
    }

    @Override
    public byte[] serialize(String element) {
        byte[] bytes = element.getBytes(getCharset());
        if (!new String(bytes, getCharset()).equals(element)) {
            throw new IllegalArgumentException(
                    "The text has half a surrogate pair, or a character that " + charsetName + " lacks.");
        }
        return bytes;
    }

    @Override
    public TypeInformation<String> getProducedType() {
        return Types.STRING;
    }
}
