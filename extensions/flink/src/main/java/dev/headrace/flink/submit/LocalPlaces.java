package dev.headrace.flink.submit;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the objects that name something which each machine of a cluster would have for itself. */
final class LocalPlaces {
    private static final String FILES_PATH = "dev.headrace.files.Path";
    private static final Pattern IN_MEMORY = Pattern.compile(
            "jdbc:((h2|hsqldb):mem:|derby:memory:|(sqlite|duckdb):(file:)?(:memory:|$|\\?)|sqlite:.*[?&]mode=memory)");
    // The path ends where the settings begin, which may hold a password.
    private static final Pattern IN_A_FILE = Pattern.compile("jdbc:(?:h2|hsqldb|derby|sqlite|duckdb):"
            + "(?!//|(?:tcp|ssl|hsqls?|https?|res|classpath|md|:resource):)(?:file:|directory:)?([^;?]+)");

    private LocalPlaces() {}

    static boolean isDatabaseInMemory(Object object) {
        return object instanceof String url && IN_MEMORY.matcher(url).lookingAt();
    }

    /** The local file or folder that the object names, if any. */
    static @Nullable Path pathOf(Object object) {
        if (object instanceof File || object.getClass().getName().equals(FILES_PATH)) {
            return Path.of(object.toString());
        }
        if (object instanceof URI uri && "file".equals(uri.getScheme())) {
            return Path.of(uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath());
        }
        if (object instanceof String url) {
            Matcher database = IN_A_FILE.matcher(url);
            return database.lookingAt() ? Path.of(database.group(1)) : null;
        }
        return null;
    }
}
