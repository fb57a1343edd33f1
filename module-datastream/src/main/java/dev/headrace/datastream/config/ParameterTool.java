package dev.headrace.datastream.config;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A program's own parameters, from its command line or a file. It cannot change, and functions may hold it. */
public final class ParameterTool extends ExecutionConfig.GlobalJobParameters {
    private static final long serialVersionUID = 1L;
    private static final String NO_VALUE = "__NO_VALUE_KEY";

    private final Configuration values;

    private ParameterTool(Map<String, String> values) {
        this.values = Configuration.fromMap(values);
    }

    /** Reads {@code --name value}, {@code -name value}, {@code --name=value} and {@code --flag}. */
    public static ParameterTool fromArgs(String[] args) {
        Map<String, String> values = new HashMap<>();
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String argument = rest.remove();
            String[] nameAndValue = argument.replaceFirst("^--?", "").split("=", 2);
            if (!argument.startsWith("-") || nameAndValue[0].isEmpty()) {
                throw new IllegalArgumentException("Argument " + (args.length - rest.size())
                        + " is not a name. Write each parameter as --name value.");
            }
            if (nameAndValue.length == 2) {
                values.put(nameAndValue[0], nameAndValue[1]);
            } else {
                boolean valued = !rest.isEmpty() && !rest.element().matches("(?s)-(?!\\.?\\d).*");
                values.put(nameAndValue[0], valued ? rest.remove() : NO_VALUE);
            }
        }
        return new ParameterTool(values);
    }

    public static ParameterTool fromMap(Map<String, String> values) {
        return new ParameterTool(values);
    }

    public static ParameterTool fromSystemProperties() {
        return of(System.getProperties());
    }

    private static ParameterTool of(Properties properties) {
        return fromMap(properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, properties::getProperty)));
    }

    public static ParameterTool fromPropertiesFile(String path) throws IOException {
        return fromPropertiesFile(path, StandardCharsets.UTF_8);
    }

    public static ParameterTool fromPropertiesFile(String path, Charset charset) throws IOException {
        try (InputStream file = new FileInputStream(path)) {
            return read(file, charset, path);
        }
    }

    public static ParameterTool fromPropertiesFile(File file) throws IOException {
        return fromPropertiesFile(file.getPath());
    }

    /** Reads UTF-8, as the methods that take no charset all do. */
    public static ParameterTool fromPropertiesFile(InputStream stream) throws IOException {
        return fromPropertiesFile(stream, StandardCharsets.UTF_8);
    }

    public static ParameterTool fromPropertiesFile(InputStream stream, Charset charset) throws IOException {
        return read(stream, charset, "The properties file");
    }

    private static ParameterTool read(InputStream stream, Charset charset, String name) throws IOException {
        byte[] content = stream.readAllBytes();
        ByteBuffer bytes = ByteBuffer.wrap(content);
        Properties file = new Properties();
        try {
            String text = charset.newDecoder().decode(bytes).toString();
            if (text.indexOf('\0') >= 0) {
                throw new IOException(name + " is in UTF-16, or is not text. Save it as UTF-8.");
            }
            file.load(new StringReader(text.startsWith("\ufeff") ? text.substring(1) : text));
        } catch (CharacterCodingException e) {
            long line = (new String(content, 0, bytes.position(), charset) + ".")
                    .lines()
                    .count();
            throw new IOException(
                    "%s is not valid %s in line %d. Save it as UTF-8, or give its charset to fromPropertiesFile."
                            .formatted(name, charset, line),
                    e);
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    name
                            + " has a backslash and a u with no four hex digits after them. In a Windows path, double each backslash.",
                    e);
        }
        return of(file);
    }

    /** The parameters of both; where they differ, the other's. */
    public ParameterTool mergeWith(ParameterTool other) {
        Map<String, String> both = toMap();
        both.putAll(other.toMap());
        return fromMap(both);
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public int getNumberOfParameters() {
        return values.keySet().size();
    }

    public @Nullable String get(String name) {
        return has(name) ? getRequired(name) : null;
    }

    public String get(String name, String defaultValue) {
        return values.getString(name, defaultValue);
    }

    public String getRequired(String name) {
        return required(name, String.class);
    }

    public byte getByte(String name) {
        return required(name, Byte.class);
    }

    public byte getByte(String name, byte defaultValue) {
        return has(name) ? getByte(name) : defaultValue;
    }

    public short getShort(String name) {
        return required(name, Short.class);
    }

    public short getShort(String name, short defaultValue) {
        return has(name) ? getShort(name) : defaultValue;
    }

    public int getInt(String name) {
        return required(name, Integer.class);
    }

    public int getInt(String name, int defaultValue) {
        return has(name) ? getInt(name) : defaultValue;
    }

    public long getLong(String name) {
        return required(name, Long.class);
    }

    public long getLong(String name, long defaultValue) {
        return has(name) ? getLong(name) : defaultValue;
    }

    public float getFloat(String name) {
        return required(name, Float.class);
    }

    public float getFloat(String name, float defaultValue) {
        return has(name) ? getFloat(name) : defaultValue;
    }

    public double getDouble(String name) {
        return required(name, Double.class);
    }

    public double getDouble(String name, double defaultValue) {
        return has(name) ? getDouble(name) : defaultValue;
    }

    /** A flag with no value is true. */
    public boolean getBoolean(String name) {
        return getRequired(name).equals(NO_VALUE) || required(name, Boolean.class);
    }

    public boolean getBoolean(String name, boolean defaultValue) {
        return has(name) ? getBoolean(name) : defaultValue;
    }

    private <T> T required(String name, Class<T> type) {
        return values.getOptional(new ConfigOption<>(List.of(name), new ScalarType<>(type), null, ""))
                .orElseThrow(() -> new IllegalArgumentException(
                        "The parameter \"" + name + "\" is missing; give it as --" + name + " VALUE."));
    }

    public Configuration getConfiguration() {
        return values.clone();
    }

    public Properties getProperties() {
        Properties properties = new Properties();
        toMap().forEach(properties::setProperty);
        return properties;
    }

    @Override
    public Map<String, String> toMap() {
        return values.toMap();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParameterTool that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
