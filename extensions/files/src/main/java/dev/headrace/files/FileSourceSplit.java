package dev.headrace.files;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.formats.text.Place;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * A file, or a part of it that starts and ends between records. Checkpoints store it.
 *
 * @param size when it was listed, or -1 for a pipe
 * @param modified when it was listed, in milliseconds since 1970
 * @param start in decompressed bytes, or in characters if the charset is neither UTF-8 nor of single bytes
 * @param end {@code Long.MAX_VALUE} for the rest of the file
 * @param lines those before {@code start}, or -1 if they have not been counted
 * @param inArray whether {@code start} lies inside a JSON array of records
 * @param begun whether this is what a reader left of a split
 */
public record FileSourceSplit(
        String file, long size, long modified, long start, long end, long lines, boolean inArray, boolean begun)
        implements Serializable {
    static FileSourceSplit whole(java.nio.file.Path file, BasicFileAttributes attributes) {
        return new FileSourceSplit(
                file.toAbsolutePath().toString(),
                attributes.isRegularFile() ? attributes.size() : -1,
                attributes.lastModifiedTime().toMillis(),
                0,
                Long.MAX_VALUE,
                0,
                false,
                false);
    }

    /** The offset at which it ends in the file as stored, or -1 for a pipe. */
    long storedEnd() {
        return Math.min(end, size);
    }

    Place place() {
        return new Place(start, lines, inArray);
    }

    FileSourceSplit part(Place from, long to) {
        return new FileSourceSplit(file, size, modified, from.offset(), to, from.lines(), from.inArray(), false);
    }

    FileSourceSplit remainder(Place from) {
        return new FileSourceSplit(file, size, modified, from.offset(), end, from.lines(), from.inArray(), true);
    }

    /** The same however the path was spelled. */
    java.nio.file.Path normalPath() {
        return java.nio.file.Path.of(file).normalize();
    }

    boolean isSameVersion(FileSourceSplit other) {
        return size == other.size && modified == other.modified;
    }

    /** Throws unless the file is as it was listed, since a place in it means nothing otherwise. */
    void checkUnchanged() throws IOException {
        if (size < 0) {
            throw new BadInputException(file + " is a pipe or a device, which cannot be read a second time.");
        }
        java.nio.file.Path path = java.nio.file.Path.of(file);
        FileSourceSplit now;
        try {
            now = whole(path, Files.readAttributes(path, BasicFileAttributes.class));
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + " is gone since the job took it up. Put it back as it was.", e);
        }
        if (!isSameVersion(now)) {
            throw new BadInputException(describeChange(now));
        }
    }

    String describeChange(FileSourceSplit now) {
        return "%s has changed since the job took it up: it had %s bytes, from %s, and has %s, from %s."
                .formatted(file, size, Instant.ofEpochMilli(modified), now.size, Instant.ofEpochMilli(now.modified));
    }

    @Override
    public String toString() {
        return start == 0 ? file : file + " from offset " + start;
    }
}
