package dev.headrace.cep.pattern;

/** A pattern that has no meaning, or is too large. */
public class MalformedPatternException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedPatternException(String message) {
        super(message);
    }
}
