package dev.headrace.datastream.runtime.operators.source;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.SimpleSource;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.spi.support.Log;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.net.InetSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/**
 * The UTF-8 text that a server sends, cut at a delimiter.
 *
 * @param retries how often to connect again after the connection ends or fails; negative for always
 */
public record SocketLines(String host, int port, String delimiter, long retries) implements SimpleSource<String> {
    private static final int LONGEST_LINE = 4 << 20;
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int RETRY_PAUSE_MILLIS = 500;

    public SocketLines {
        requireNonNull(host, "host");
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("A port must be from 1 to 65535, not " + port + ".");
        }
        if (delimiter.isEmpty()) {
            throw new IllegalArgumentException("The delimiter must not be empty.");
        }
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public void run(Collector<String> out) throws IOException, InterruptedException {
        for (long attempt = 0; ; attempt++) {
            boolean last = attempt == retries;
            // A channel, unlike a plain socket, lets an interrupt end a read.
            try (SocketChannel channel = SocketChannel.open()) {
                channel.socket().connect(new InetSocketAddress(host, port), CONNECT_TIMEOUT_MILLIS);
                cut(new BufferedReader(Channels.newReader(channel, StandardCharsets.UTF_8)), out);
            } catch (CharacterCodingException e) {
                throw new IOException(server() + " sent bytes that are not UTF-8 text.", e);
            } catch (IOException e) {
                if (last || Thread.currentThread().isInterrupted()) {
                    throw new IOException(
                            "Cannot read from " + server() + " (" + e + "). Is a server listening there?", e);
                }
                if (attempt == 0) {
                    Log.warn("Cannot read from " + server() + " (" + e + "). Connecting again.");
                }
            }
            if (last) {
                return;
            }
            Thread.sleep(RETRY_PAUSE_MILLIS);
        }
    }

    private void cut(Reader text, Collector<String> out) throws IOException {
        text.mark(1);
        if (text.read() != '\ufeff') {
            text.reset();
        }
        StringBuilder pending = new StringBuilder();
        char[] chunk = new char[8192];
        for (int count = text.read(chunk); count >= 0; count = text.read(chunk)) {
            int searched = Math.max(0, pending.length() - delimiter.length() + 1);
            pending.append(chunk, 0, count);
            int start = 0;
            for (int end = pending.indexOf(delimiter, searched); end >= 0; end = pending.indexOf(delimiter, start)) {
                boolean crlf = delimiter.equals("\n") && end > start && pending.charAt(end - 1) == '\r';
                out.collect(pending.substring(start, crlf ? end - 1 : end));
                start = end + delimiter.length();
            }
            pending.delete(0, start);
            if (pending.length() > LONGEST_LINE) {
                throw new IllegalStateException(
                        "%s sent more than %d characters with no delimiter. Is it the right one?"
                                .formatted(server(), LONGEST_LINE));
            }
        }
        if (pending.length() > 0) {
            out.collect(pending.toString());
        }
    }

    private String server() {
        return host + ":" + port;
    }
}
