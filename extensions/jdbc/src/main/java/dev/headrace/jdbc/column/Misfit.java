package dev.headrace.jdbc.column;

/** A value would not arrive as it is. The message goes on from "the value", and never shows it, since it ends up in logs. */
public final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Misfit(String predicate) {
        super(predicate, null, false, false);
    }

    static Misfit rounded(String limit) {
        return new Misfit("would be rounded, since the column keeps " + limit
                + ". Round it first, widen the column or, outside the key, use the sink's withRounding()");
    }
}
