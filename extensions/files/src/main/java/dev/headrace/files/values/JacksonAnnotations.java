package dev.headrace.files.values;

import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows {@code @JsonProperty}'s names, and refuses the annotations that would give other data than ours, such as a
 * secret under {@code @JsonIgnore}. They are known by name, since each copy of Jackson has its own.
 */
final class JacksonAnnotations {
    private static final Set<String> HARMLESS = Set.of(
            "JsonPropertyOrder", "JsonInclude", "JsonCreator", "JsonClassDescription", "JsonPropertyDescription");

    private final List<String> fields;
    private final Map<String, String> nameOfField = new HashMap<>();

    private JacksonAnnotations(List<String> fields) {
        this.fields = fields;
    }

    /** The fields that have another name in files. */
    static Map<String, String> namesIn(TypeInformation<?> type) {
        if (!(type instanceof CompositeType<?> composite)) {
            return Map.of();
        }
        JacksonAnnotations found = new JacksonAnnotations(List.of(composite.getFieldNames()));
        for (Class<?> level = type.getTypeClass(); level != null; level = level.getSuperclass()) {
            found.read(level, null);
            for (Field field : level.getDeclaredFields()) {
                if (found.fields.contains(field.getName())) {
                    found.read(field, field.getName());
                }
            }
            for (Method method : level.getDeclaredMethods()) {
                found.read(method, found.fieldBehind(method.getName()));
            }
        }
        return found.nameOfField;
    }

    private @Nullable String fieldBehind(String method) {
        String property = method.replaceFirst("^(get|set|is)", "");
        return fields.contains(method)
                ? method
                : fields.stream().filter(property::equalsIgnoreCase).findFirst().orElse(null);
    }

    private void read(AnnotatedElement element, @Nullable String field) {
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            Class<?> kind = annotation.annotationType();
            if (kind.getPackageName().matches(".*\\.jackson\\.(databind\\.)?annotation")
                    && !follow(annotation, field)) {
                throw new InvalidTypesException(
                        "@%s on %s would have no effect here. Read or write a record that has just the file's fields, and map it."
                                .formatted(kind.getSimpleName(), element));
            }
        }
    }

    private boolean follow(Annotation annotation, @Nullable String field) {
        String kind = annotation.annotationType().getSimpleName();
        if (kind.equals("JsonProperty") && field != null) {
            String name = (String) attribute(annotation, "value");
            if (!name.isEmpty()) {
                nameOfField.putIfAbsent(field, name);
            }
            return !attribute(annotation, "access").toString().endsWith("_ONLY");
        }
        if (kind.equals("JsonIgnoreProperties")) {
            return ((String[]) attribute(annotation, "value")).length == 0;
        }
        return HARMLESS.contains(kind) || (kind.equals("JsonIgnore") && field == null);
    }

    private static Object attribute(Annotation annotation, String name) {
        try {
            return annotation.annotationType().getMethod(name).invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(annotation + " has no readable " + name, e);
        }
    }
}
