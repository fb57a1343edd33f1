package dev.headrace.jdbc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** Takes the URL and the passwords out of a driver's messages, which often quote them. */
final class Secrets {
    private static final String SECRET_NAME = "(?:pass|pwd|secret|token|key|credential)";
    private static final Pattern NAME = Pattern.compile("(?i)" + SECRET_NAME);
    private static final List<Pattern> IN_URL = List.of(
            Pattern.compile("(?i)" + SECRET_NAME + "\\w*=([^;&]+)"),
            Pattern.compile("(?i)" + SECRET_NAME + "\\w*=\\{([^}]+)"),
            // user:password@host, and Oracle's user/password@host.
            Pattern.compile("//[^/:@]*:(.+)@"),
            Pattern.compile(":[^/:@]+/([^/].*)@"));

    private final String url;
    private final String label;
    private final List<String> values = new ArrayList<>();

    Secrets(String url, String label, Properties properties) {
        this.url = url;
        this.label = label;
        for (String name : properties.stringPropertyNames()) {
            if (NAME.matcher(name).find()) {
                values.add(properties.getProperty(name));
            }
        }
        for (Pattern pattern : IN_URL) {
            pattern.matcher(url).results().forEach(found -> values.add(found.group(1)));
        }
        // Switches such as allowPublicKeyRetrieval=true have the names of secrets.
        values.removeAll(List.of("", "true", "false"));
        values.sort(Comparator.comparingInt(String::length).reversed());
    }

    String removeFrom(String message) {
        String cleaned = message.replace(url, label);
        for (String value : values) {
            cleaned = cleaned.replace(value, "***");
        }
        return cleaned;
    }
}
