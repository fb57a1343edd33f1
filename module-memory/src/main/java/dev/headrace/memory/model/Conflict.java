package dev.headrace.memory.model;

/** Why a derivation stopped: the value under {@code key} is too small, or too large, for the other settings. */
final class Conflict extends Exception {
    private static final long serialVersionUID = 1L;

    final String key;
    final boolean tooSmall;

    Conflict(String key, boolean tooSmall, String message) {
        super(message, null, false, false);
        this.key = key;
        this.tooSmall = tooSmall;
    }
}
