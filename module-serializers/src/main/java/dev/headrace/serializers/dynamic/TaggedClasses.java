package dev.headrace.serializers.dynamic;

import dev.headrace.types.Row;
import dev.headrace.types.tuple.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The classes that a self-describing value names with one byte. The tags are stored, so new ones go at the end. */
final class TaggedClasses {
    static final int NULL = 0;
    static final int NAMED = 1;
    static final int STRING = 2;
    static final int INTEGER = 3;
    static final int LONG = 4;

    private static final List<String> NAMES = names();

    private TaggedClasses() {}

    private static List<String> names() {
        List<String> names = new ArrayList<>();
        add(names, "java.lang.", "String Integer Long Double Boolean Float Short Byte Character");
        add(names, "java.util.", "List Set Collection Map Optional OptionalInt OptionalLong OptionalDouble UUID Date");
        add(names, "java.math.", "BigInteger BigDecimal");
        add(names, "java.sql.", "Date Time Timestamp");
        add(names, "java.time.", "Instant Duration Period LocalDate LocalTime LocalDateTime OffsetTime OffsetDateTime");
        add(names, "java.time.", "ZonedDateTime Year YearMonth MonthDay ZoneId ZoneOffset");
        add(names, "[", "Z B S C I J F D Ljava.lang.Object; Ljava.lang.String;");
        names.add(Row.class.getName());
        for (int arity = 0; arity <= Tuple.MAX_ARITY; arity++) {
            names.add(Tuple.class.getName() + arity);
        }
        add(names, "java.", "util.Currency util.Locale math.MathContext nio.charset.Charset nio.file.Path io.File");
        add(names, "java.net.", "URI URL Inet4Address Inet6Address InetSocketAddress");
        return List.copyOf(names);
    }

    private static void add(List<String> names, String prefix, String simpleNames) {
        for (String name : simpleNames.split(" ", -1)) {
            names.add(prefix + name);
        }
    }

    static int tagOf(Class<?> type) {
        int index = NAMES.indexOf(type.getName());
        return index < 0 ? NAMED : STRING + index;
    }

    static @Nullable String nameOf(int tag) {
        return tag >= STRING && tag < STRING + NAMES.size() ? NAMES.get(tag - STRING) : null;
    }
}
