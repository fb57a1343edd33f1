package dev.headrace.dashboard;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Samples that share some labels, in Prometheus's text format. That wants the samples of one name together. */
final class PrometheusText {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    // By labels, since a scrape with the same series twice is refused.
    private final Map<Family, Map<String, Double>> samples;
    private final Map<String, String> labels;

    private record Family(String name, String type, String help) {}

    PrometheusText() {
        this(new LinkedHashMap<>(), Map.of());
    }

    private PrometheusText(Map<Family, Map<String, Double>> samples, Map<String, String> labels) {
        this.samples = samples;
        this.labels = labels;
    }

    /** A view that adds to the same text, with one more label. */
    PrometheusText with(String label, Object value) {
        Map<String, String> more = new TreeMap<>(labels);
        more.put(labelName(label), value.toString());
        return new PrometheusText(samples, more);
    }

    void counter(String name, String help, double value) {
        add(new Family("headrace_" + name + "_total", "counter", help), value);
    }

    void gauge(String name, String help, double value) {
        add(new Family("headrace_" + name, "gauge", help), value);
    }

    private void add(Family family, double value) {
        String series = labels.entrySet().stream()
                .map(label -> label.getKey() + "=\"" + escape(label.getValue()) + "\"")
                .collect(Collectors.joining(",", "{", "}"));
        samples.computeIfAbsent(family, absent -> new LinkedHashMap<>()).put(series, value);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        samples.forEach((family, values) -> {
            text.append("# HELP " + family.name() + " " + family.help() + "\n");
            text.append("# TYPE " + family.name() + " " + family.type() + "\n");
            values.forEach((series, value) -> text.append(family.name() + series + " " + number(value) + "\n"));
        });
        return text.toString();
    }

    /** What a name may not hold is spelled as its code, so that different names stay different. */
    private static String labelName(String name) {
        return name.codePoints()
                .mapToObj(c -> c == '_' || (c < 128 && Character.isLetterOrDigit(c))
                        ? Character.toString(c)
                        : "_" + Integer.toHexString(c) + "_")
                .collect(Collectors.joining());
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }

    private static String number(double value) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "+Inf" : "-Inf";
        }
        return value == (double) (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
