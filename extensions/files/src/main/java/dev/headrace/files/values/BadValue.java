package dev.headrace.files.values;

/** Says why a value cannot be read, in words that follow the value itself, such as "is not a number". */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 60;

    public BadValue(String reason) {
        super(reason, null, false, false);
    }

    /** Text from a file, made short and safe to print. */
    public static String shown(String text) {
        return "\"" + printable(text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text) + "\"";
    }

    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
