package dev.headrace.network.remote;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The bytes on a connection, the same in both directions. Numbers are little-endian, and text is UTF-8.
 *
 * <pre>
 * connection = magic:4 version:4, then messages
 * message    = checksum:4 length:4 type:1 channel:4 payload    (CRC-32C of all that follows the checksum)
 * </pre>
 */
final class Wire {
    static final int MAGIC = 0x4B4C5248; // HRLK
    static final int VERSION = 1;
    static final int PREAMBLE = 8;

    static final int LENGTH_AT = 4;
    static final int TYPE_AT = 8;
    static final int CHANNEL_AT = 9;
    static final int HEADER = 13;

    static final int LONGEST_TEXT = 4096;
    static final int LONGEST_DESCRIPTION = 1 << 20;
    // With its header it fills a buffer size that the allocator has.
    static final int LONGEST_DATA = 128 * 1024 - HEADER;

    private Wire() {}

    static ByteBuf preamble(ByteBufAllocator allocator) {
        return allocator.ioBuffer(PREAMBLE).writeIntLE(MAGIC).writeIntLE(VERSION);
    }

    /** A message whose payload is still to be written, after which it must be sealed. */
    static ByteBuf start(ByteBufAllocator allocator, MessageType type, int channel, int expectedLength) {
        return allocator
                .ioBuffer(HEADER + expectedLength)
                .writeLong(0)
                .writeByte(type.code())
                .writeIntLE(channel);
    }

    static ByteBuf seal(ByteBuf message) {
        message.setIntLE(LENGTH_AT, message.writerIndex() - HEADER);
        return message.setIntLE(0, checksum(message, 0, message.writerIndex()));
    }

    /** The checksum of the message that lies at {@code start}. */
    static int checksum(ByteBuf bytes, int start, int length) {
        CRC32C crc = new CRC32C();
        for (ByteBuffer part : bytes.nioBuffers(start + LENGTH_AT, length - LENGTH_AT)) {
            crc.update(part);
        }
        return (int) crc.getValue();
    }

    /** Long text is cut short. */
    static byte[] encode(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Arrays.copyOf(bytes, Math.min(bytes.length, LONGEST_TEXT));
    }

    /** A peer's text goes into logs and errors, so it cannot have line breaks or terminal escapes. */
    static String decode(ByteBuf text) {
        return text.toString(StandardCharsets.UTF_8).replaceAll("\\p{Cc}", " ");
    }

    static void requireValidName(String name) {
        if (name.isBlank() || name.length() > 255 || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "The name of a published stream needs 1 to 255 characters, and no control character: \"" + name
                            + "\".");
        }
    }
}
