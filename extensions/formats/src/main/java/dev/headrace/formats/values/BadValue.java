package dev.headrace.formats.values;

import java.lang.invoke.MethodType;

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

    /** Why a record's constructor or setter refused its values. */
    public static String refusal(Throwable thrown) {
        return printable(
                thrown instanceof IllegalArgumentException && thrown.getMessage() != null
                        ? thrown.getMessage()
                        : "the record's class threw " + thrown);
    }

    public static String noPrimitive(Class<?> type) {
        return "there is no value, which a primitive %s needs; declare the field as %s to allow that"
                .formatted(type, MethodType.methodType(type).wrap().returnType().getSimpleName());
    }

    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
