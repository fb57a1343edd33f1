package dev.headrace.datastream.config;

import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInfoFactory;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the entries of {@link PipelineOptions#SERIALIZATION_CONFIG}. */
final class Registrations {
    private static final Pattern ENTRY =
            Pattern.compile("\\G[-\\s\\[\\]{},;'\"]*+(?:([^\\s:]+)\\s*:\\s*(\\{[^}]*})|$)");
    private static final String EXPECTED =
            "Each entry must be like com.example.Money: {type: kryo, class: com.example.MoneySerializer}, "
                    + "where the type is pojo, kryo or typeinfo.";

    private Registrations() {}

    static void apply(String text, SerializerConfig serializers) {
        Matcher entry = ENTRY.matcher(text);
        while (entry.find()) {
            if (entry.group(1) == null) {
                return;
            }
            register(load(entry.group(1)), new MapType().parse(entry.group(2)), serializers);
        }
        throw new IllegalArgumentException(EXPECTED);
    }

    @SuppressWarnings("unchecked")
    private static void register(Class<?> type, Map<String, String> settings, SerializerConfig serializers) {
        String kind = settings.getOrDefault("type", "");
        String implementation = settings.get("class");
        if (kind.equals("kryo") && implementation != null) {
            serializers.registerTypeWithKryoSerializer(type, load(implementation));
        } else if (kind.equals("typeinfo") && implementation != null) {
            Class<?> factory = load(implementation);
            if (!TypeInfoFactory.class.isAssignableFrom(factory)) {
                throw new IllegalArgumentException(implementation + " is not a TypeInfoFactory.");
            }
            serializers.registerTypeInfoFactory(type, (Class<? extends TypeInfoFactory<?>>) factory);
        } else if (!kind.equals("pojo") && !kind.equals("kryo")) {
            // Those two alone only give a class a shorter tag in Flink, which changes no result.
            throw new IllegalArgumentException(EXPECTED);
        }
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(
                    "There is no class " + name + "; a nested one is written Outer$Inner.", e);
        }
    }
}
