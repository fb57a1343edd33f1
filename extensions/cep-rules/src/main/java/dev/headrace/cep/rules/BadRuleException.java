package dev.headrace.cep.rules;

/** A rule that is refused. */
final class BadRuleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadRuleException(String message) {
        super(message);
    }
}
