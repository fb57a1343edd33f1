package dev.headrace.datastream.connector;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by {@link SplitReader#advance} or {@link SplitReader#current} for one record that cannot be read. The reader
 * must be past that record, for the next call and for its remainder. If the job reads the source's dead letters, the
 * record goes there; if not, the job stops. A sink calls {@link InitContext#reject} instead.
 */
public final class BadRecordException extends BadInputException {
    private static final long serialVersionUID = 1L;

    private final DeadLetter letter;

    public BadRecordException(DeadLetter letter, @Nullable Throwable cause) {
        super(letter.toString(), cause);
        this.letter = letter;
    }

    public DeadLetter getDeadLetter() {
        return letter;
    }
}
