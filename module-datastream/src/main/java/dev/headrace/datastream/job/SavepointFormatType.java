package dev.headrace.datastream.job;

/** The form in which a savepoint holds keyed state. */
public enum SavepointFormatType {
    /** Every back end can restore it. */
    CANONICAL,
    /** The back end's own files, if it keeps any: quicker, but only for the same back end. */
    NATIVE;

    public static final SavepointFormatType DEFAULT = CANONICAL;
}
