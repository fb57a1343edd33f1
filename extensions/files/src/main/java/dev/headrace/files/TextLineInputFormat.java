package dev.headrace.files;

import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Each line as a string. Lines end with LF, CRLF or CR, and a byte-order mark is dropped. Bytes that are not valid in
 * the charset fail the job, naming the file and line.
 */
public final class TextLineInputFormat extends StreamFormat<String> {
    private static final long serialVersionUID = 1L;

    /** In characters. Without a limit, a file that is not text would be gathered until memory ran out. */
    public static final int DEFAULT_MAX_LINE_LENGTH = 16 << 20;

    private final String charsetName;
    private final int maxLineLength;

    /** For UTF-8. */
    public TextLineInputFormat() {
        this("UTF-8");
    }

    public TextLineInputFormat(String charsetName) {
        this(charsetName, DEFAULT_MAX_LINE_LENGTH);
    }

    private TextLineInputFormat(String charsetName, int maxLineLength) {
        this.charsetName = Charset.forName(charsetName).name();
        this.maxLineLength = maxLineLength;
    }

    /** The same format with another limit on the characters of a line. */
    public TextLineInputFormat withMaxLineLength(int characters) {
        if (characters < 1) {
            throw new IllegalArgumentException(
                    "The longest line must have at least one character, not " + characters + ".");
        }
        return new TextLineInputFormat(charsetName, characters);
    }

    @Override
    public TypeInformation<String> getProducedType() {
        return Types.STRING;
    }

    @Override
    SplitReader<String> open(FileSourceSplit split) throws IOException {
        return new LineReader(split, Charset.forName(charsetName), maxLineLength);
    }

    @Override
    boolean canSplitAtLineFeeds() {
        Charset charset = Charset.forName(charsetName);
        boolean singleByte = charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
        return (singleByte || charset.equals(StandardCharsets.UTF_8))
                && Arrays.equals("\n".getBytes(charset), new byte[] {'\n'});
    }
}
