package dev.headrace.memory.text;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A number and the word after it, such as {@code 1.5 GB}. The unit is in lower case, and may be empty. */
public record Quantity(BigDecimal amount, String unit) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,20}(?:\\.\\d{1,20})?)\\h*(\\p{L}*)");

    /** Null if the text has another form. */
    public static @Nullable Quantity parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        return parts.matches()
                ? new Quantity(new BigDecimal(parts.group(1)), parts.group(2).toLowerCase(Locale.ROOT))
                : null;
    }
}
