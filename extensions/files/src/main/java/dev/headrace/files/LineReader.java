package dev.headrace.files;

import dev.headrace.datastream.connector.SplitReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/**
 * Reads the lines of one split. It drives the decoder itself, because a {@code BufferedReader} can neither limit a
 * line nor tell in which one a bad byte lies.
 */
final class LineReader implements SplitReader<String> {
    private static final int CHUNK = 1 << 15;

    private final FileSourceSplit split;
    private final CharsetDecoder decoder;
    private final int maxLineLength;
    private final InputStream input;
    private final ByteBuffer bytes = ByteBuffer.allocate(CHUNK).flip();
    private final char[] chars = new char[CHUNK];
    private final StringBuilder longLine = new StringBuilder();
    private long bytesLeft;
    private int next;
    private int end;
    private long linesRead;
    private String line = "";
    // A character to drop if it comes next: a byte-order mark at the start, a line feed after a carriage return.
    private int ignorable;

    LineReader(FileSourceSplit split, Charset charset, int maxLineLength) throws IOException {
        this.split = split;
        this.maxLineLength = maxLineLength;
        decoder = charset.newDecoder();
        bytesLeft = split.end() - split.start();
        ignorable = split.start() == 0 ? '\uFEFF' : -1;
        input = split.open();
    }

    @Override
    public boolean advance() throws IOException {
        while (next < end || decodeMore()) {
            next += chars[next] == ignorable ? 1 : 0;
            int start = next;
            int stop = lineEnd(start);
            if (longLine.length() + (stop - start) > maxLineLength) {
                throw failure("it is longer than " + maxLineLength
                        + " characters; if the file is text, raise the limit with withMaxLineLength");
            }
            if (stop < end) {
                ignorable = chars[stop] == '\r' ? '\n' : -1;
                next = stop + 1;
                return take(start, stop);
            }
            longLine.append(chars, start, stop - start);
            ignorable = -1;
            next = end;
        }
        return !longLine.isEmpty() && take(0, 0);
    }

    private int lineEnd(int start) {
        int index = start;
        while (index < end && chars[index] != '\n' && chars[index] != '\r') {
            index++;
        }
        return index;
    }

    private boolean take(int start, int stop) {
        if (longLine.isEmpty()) {
            line = new String(chars, start, stop - start);
        } else {
            line = longLine.append(chars, start, stop - start).toString();
            longLine.setLength(0);
        }
        linesRead++;
        return true;
    }

    /** Answers false at the end. Bad bytes are reported only once the characters before them have been read. */
    private boolean decodeMore() throws IOException {
        CharBuffer target = CharBuffer.wrap(chars);
        do {
            readMore();
            if (decoder.decode(bytes, target, bytesLeft == 0).isError() && target.position() == 0) {
                throw failure("it is not valid " + decoder.charset()
                        + "; save the file as UTF-8, or give its charset to TextLineInputFormat");
            }
        } while (target.position() == 0 && bytesLeft > 0);
        next = 0;
        end = target.position();
        return end > 0;
    }

    private void readMore() throws IOException {
        bytes.compact();
        try {
            int count = input.read(bytes.array(), bytes.position(), (int) Math.min(bytes.remaining(), bytesLeft));
            bytesLeft = count < 0 ? 0 : bytesLeft - count;
            bytes.position(bytes.position() + Math.max(0, count)).flip();
        } catch (IOException e) {
            throw new IOException(split.file() + " cannot be read to its end: " + e, e);
        }
    }

    private IOException failure(String reason) throws IOException {
        return new IOException(
                split.file() + ", line " + (LineFeeds.countBefore(split) + linesRead + 1) + ": " + reason + ".");
    }

    @Override
    public String current() {
        return line;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
