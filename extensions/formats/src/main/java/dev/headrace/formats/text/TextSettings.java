package dev.headrace.formats.text;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * How to take bytes as text.
 *
 * @param limit the most characters of a record
 * @param charsetSetting how users name another charset, for messages
 * @param limitSetting how users raise the limit, for messages
 */
public record TextSettings(Charset charset, int limit, String charsetSetting, String limitSetting) {
    /** Whether decoding can start at any character's first byte, and a byte 0x0A is always a line feed. */
    public boolean isByteAddressable() {
        boolean singleByte = charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
        return (singleByte || charset.equals(StandardCharsets.UTF_8))
                && Arrays.equals("\n".getBytes(charset), new byte[] {'\n'});
    }
}
