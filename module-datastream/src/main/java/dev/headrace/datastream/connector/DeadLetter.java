package dev.headrace.datastream.connector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A record that a source could not read, or that a sink could not write.
 *
 * @param origin the file, or the topic and partition
 * @param position the place in it, such as {@code line 7} or {@code offset 42}
 * @param raw the record as it was found, or as it was to be written
 * @param key the message's key, if it has one
 * @param headers the message's headers, if it has any, in the form of a URL's query, so that a letter fits a row of CSV or
 *     of a table. {@link #headerList} takes them apart.
 */
@SuppressWarnings("ArrayRecordComponent") // Equality is by content, below.
public record DeadLetter(
        String origin,
        String position,
        byte[] raw,
        String cause,
        byte @Nullable [] key,
        @Nullable String headers) implements Serializable {
    /** The side output of every source and sink. */
    public static final OutputTag<DeadLetter> TAG =
            new OutputTag<>("dead letters", TypeInformation.of(DeadLetter.class));

    public DeadLetter(String origin, String position, byte[] raw, String cause) {
        this(origin, position, raw, cause, null, null);
    }

    /** This letter with a message's key and headers. */
    public DeadLetter withEnvelope(byte @Nullable [] key, List<Header> headers) {
        String query = headers.isEmpty()
                ? null
                : headers.stream().map(Header::toString).collect(Collectors.joining("&"));
        return new DeadLetter(origin, position, raw, cause, key, query);
    }

    /** In their order. A name may occur more than once. */
    public List<Header> headerList() {
        return headers == null
                ? List.of()
                : Arrays.stream(headers.split("&", -1)).map(Header::parse).toList();
    }

    /** The raw bytes as UTF-8, for display: any that are not valid show as replacement characters. */
    public String text() {
        return new String(raw, UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeadLetter that
                && origin.equals(that.origin)
                && position.equals(that.position)
                && Arrays.equals(raw, that.raw)
                && cause.equals(that.cause)
                && Arrays.equals(key, that.key)
                && Objects.equals(headers, that.headers);
    }

    /** Key and headers are left out, so that a letter which is a key of stored state stays in its key group. */
    @Override
    public int hashCode() {
        return Objects.hash(origin, position, Arrays.hashCode(raw), cause);
    }

    @Override
    public String toString() {
        return origin + ", " + position + ": " + cause;
    }

    /** One header of a message. */
    public record Header(String name, byte @Nullable [] value) {
        private static Header parse(String pair) {
            String[] parts = pair.split("=", 2);
            return new Header(
                    URLDecoder.decode(parts[0], UTF_8),
                    parts.length == 1
                            ? null
                            : URLDecoder.decode(parts[1], ISO_8859_1).getBytes(ISO_8859_1));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Header that && name.equals(that.name) && Arrays.equals(value, that.value);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, Arrays.hashCode(value));
        }

        /** Percent-encoded. Latin-1 has one character for each byte, so any value survives. */
        @Override
        public String toString() {
            return URLEncoder.encode(name, UTF_8)
                    + (value == null ? "" : "=" + URLEncoder.encode(new String(value, ISO_8859_1), ISO_8859_1));
        }
    }
}
