package dev.headrace.files.sink;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Each record's {@code toString} and a line feed. A character that the charset lacks fails the job. */
public class SimpleStringEncoder<T> implements Encoder<T> {
    private static final long serialVersionUID = 1L;

    private final String charsetName;
    private transient @Nullable CharsetEncoder encoder;

    /** For UTF-8. */
    public SimpleStringEncoder() {
        this("UTF-8");
    }

    public SimpleStringEncoder(String charsetName) {
        this.charsetName = Charset.forName(charsetName).name();
    }

    @Override
    public void beginFile(OutputStream stream) throws IOException {
        if (charsetName.equals("UTF-16")) {
            stream.write(new byte[] {(byte) 0xFE, (byte) 0xFF});
        }
    }

    @Override
    public void encode(T element, OutputStream stream) throws IOException {
        if (encoder == null) {
            // The encoder of UTF-16 would put a byte-order mark before every record.
            encoder = Charset.forName(charsetName.equals("UTF-16") ? "UTF-16BE" : charsetName)
                    .newEncoder();
        }
        String line = String.valueOf(element);
        if (encoder.charset().equals(StandardCharsets.UTF_8) && hasNoSurrogate(line)) {
            stream.write(line.getBytes(StandardCharsets.UTF_8));
            stream.write('\n');
            return;
        }
        try {
            ByteBuffer bytes = encoder.encode(CharBuffer.wrap(line + '\n'));
            stream.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
        } catch (CharacterCodingException e) {
            throw new IOException(
                    "A record holds half a surrogate pair, or another character that " + charsetName + " lacks.", e);
        }
    }

    private static boolean hasNoSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }
}
