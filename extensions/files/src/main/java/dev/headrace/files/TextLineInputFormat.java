package dev.headrace.files;

import dev.headrace.formats.text.Lines;
import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextSettings;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.nio.charset.Charset;

/**
 * Each line as a string. Lines end with LF, CRLF or CR, and a byte-order mark is dropped. Bytes that are not valid in
 * the charset make their line a bad record.
 */
public final class TextLineInputFormat extends StreamFormat<String> {
    private static final long serialVersionUID = 1L;

    private final String charsetName;
    private final int maxLineLength;

    /** For UTF-8. */
    public TextLineInputFormat() {
        this("UTF-8");
    }

    public TextLineInputFormat(String charsetName) {
        this(charsetName, DEFAULT_LIMIT);
    }

    private TextLineInputFormat(String charsetName, int maxLineLength) {
        this.charsetName = Charset.forName(charsetName).name();
        this.maxLineLength = maxLineLength;
    }

    /** The same format with another limit on the characters of a line. */
    public TextLineInputFormat withMaxLineLength(int characters) {
        return new TextLineInputFormat(charsetName, checkLimit(characters));
    }

    @Override
    public TypeInformation<String> getProducedType() {
        return Types.STRING;
    }

    @Override
    TextSettings settings() {
        return new TextSettings(
                Charset.forName(charsetName), maxLineLength, "TextLineInputFormat", "withMaxLineLength");
    }

    @Override
    Records<String> records(TextWindow text) {
        return new Lines(text);
    }
}
