package dev.headrace.datastream.spi.support;

/** The runtime's log. It is looked up on use, so that a job with nothing to say loads no logging back end. */
public final class Log {
    private Log() {}

    public static void warn(String message) {
        System.getLogger("dev.headrace.datastream").log(System.Logger.Level.WARNING, message);
    }

    public static void info(String message) {
        System.getLogger("dev.headrace.datastream").log(System.Logger.Level.INFO, message);
    }

    public static void error(String message, Throwable thrown) {
        // As text, since a back end would lose the whole entry to an exception that cannot be printed.
        System.getLogger("dev.headrace.datastream")
                .log(
                        System.Logger.Level.ERROR,
                        message
                                + System.lineSeparator()
                                + Throwables.traceOf(thrown).stripTrailing());
    }
}
