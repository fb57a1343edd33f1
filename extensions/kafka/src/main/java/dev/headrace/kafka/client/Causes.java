package dev.headrace.kafka.client;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;

/** Tells from an exception's causes whose fault it is. */
public final class Causes {
    private static final List<Class<?>> PASSING = List.of(
            RetriableException.class,
            SocketException.class,
            UnknownHostException.class,
            ClosedChannelException.class,
            InterruptedIOException.class,
            SSLException.class,
            TimeoutException.class,
            SQLTransientException.class,
            SQLRecoverableException.class);
    private static final List<Class<?>> OF_THE_JOB = List.of(
            AuthenticationException.class,
            AuthorizationException.class,
            ConfigException.class,
            InterruptException.class,
            InterruptedException.class,
            OutOfMemoryError.class,
            LinkageError.class);

    private static final List<String> HTTP_CLIENTS =
            List.of("sun.net.www.", "jdk.internal.net.http.", "org.apache.http.", "org.apache.hc.", "okhttp3.");
    // The classes of SQL states for a lost connection, a full server, and one that starts or stops.
    private static final List<String> DATABASE_AWAY = List.of("08", "53", "57");

    private Causes() {}

    /** Whether a schema has failed because a service that it calls, such as a registry, is away for now. */
    public static boolean isOutage(Throwable thrown) {
        return hasCause(thrown, cause -> isOneOf(PASSING, cause) || isFromHttpClient(cause) || isDatabaseAway(cause));
    }

    /** Whether a schema would fail on the same record again, and not on others. Only then is it a dead letter. */
    public static boolean isFaultOfRecord(Throwable thrown) {
        return !isOutage(thrown) && !hasCause(thrown, cause -> isOneOf(OF_THE_JOB, cause));
    }

    private static boolean isOneOf(List<Class<?>> types, Throwable cause) {
        return types.stream().anyMatch(type -> type.isInstance(cause));
    }

    /** Clients report a status such as 503, or a cut answer, as a plain IOException. A 404 is an answer. */
    private static boolean isFromHttpClient(Throwable cause) {
        return cause instanceof IOException
                && !(cause instanceof FileNotFoundException)
                && Arrays.stream(cause.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .anyMatch(name -> HTTP_CLIENTS.stream().anyMatch(name::startsWith));
    }

    /** Not every driver uses JDBC's classes for passing failures. */
    private static boolean isDatabaseAway(Throwable cause) {
        return cause instanceof SQLException failure
                && DATABASE_AWAY.stream().anyMatch(String.valueOf(failure.getSQLState())::startsWith);
    }

    public static boolean hasCause(Throwable thrown, Predicate<Throwable> test) {
        return causesOf(thrown).stream().anyMatch(test);
    }

    /** The exception itself comes first. */
    public static List<Throwable> causesOf(Throwable thrown) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && !causes.contains(cause); cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }
}
