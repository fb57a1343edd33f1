package dev.headrace.files;

import java.io.File;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.FileSystems;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A local file or folder, for jobs written against Flink's API. New code can pass a {@link java.nio.file.Path}. */
public final class Path implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String path;

    /** A path, or a {@code file:} URI. */
    public Path(String pathOrUri) {
        if (pathOrUri.isEmpty()) {
            throw new IllegalArgumentException("A path must not be empty.");
        }
        if (pathOrUri.matches("[a-zA-Z][\\w+.-]+://.*") && !pathOrUri.startsWith("file:")) {
            throw new IllegalArgumentException(pathOrUri + " is not a local path; only local files are supported.");
        }
        path = pathOrUri.replaceFirst("^file:(//(localhost)?)?(?=/)", "");
    }

    public Path(URI uri) {
        this("file".equals(uri.getScheme()) || uri.getScheme() == null ? uri.getPath() : uri.toString());
    }

    public Path(Path parent, String child) {
        this(parent.toNioPath().resolve(child).toString());
    }

    public Path(String parent, String child) {
        this(new Path(parent), child);
    }

    public static Path of(java.nio.file.Path local) {
        if (!local.getFileSystem().equals(FileSystems.getDefault())) {
            throw new IllegalArgumentException(local.toUri() + " is not a local path; only local files are supported.");
        }
        return new Path(local.toString().isEmpty() ? "." : local.toString());
    }

    public static Path fromLocalFile(File file) {
        return new Path(file.getAbsolutePath());
    }

    public java.nio.file.Path toNioPath() {
        return java.nio.file.Path.of(path);
    }

    public URI toUri() {
        return toNioPath().toUri();
    }

    public String getPath() {
        return path;
    }

    /** The last part of the path. */
    public String getName() {
        return Objects.toString(toNioPath().getFileName(), "");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Path that && path.equals(that.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return path;
    }
}
