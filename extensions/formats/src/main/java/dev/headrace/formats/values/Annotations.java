package dev.headrace.formats.values;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the annotations of any copy of Jackson in a class, without loading that of Headrace. */
public final class Annotations {
    // The release took these, and bound a class that had no others by its fields.
    private static final Set<String> RELEASED = Set.of(
            "JsonProperty",
            "JsonPropertyOrder",
            "JsonInclude",
            "JsonCreator",
            "JsonIgnore",
            "JsonIgnoreProperties",
            "JsonClassDescription",
            "JsonPropertyDescription");

    private Annotations() {}

    /** Whether a value of the class is one of a {@link Kind}, with nothing said about it to Jackson. */
    public static boolean isPlainValue(Class<?> type) {
        return Kind.of(type) != null && within(type).isEmpty();
    }

    /** Whether one of this simple name is {@link #within} the class. */
    public static boolean has(Class<?> type, String name) {
        return within(type).stream()
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals(name));
    }

    /** Those on the class, on its members and their parameters, and within its supertypes. */
    public static List<Annotation> within(Class<?> type) {
        List<Annotation> found = new ArrayList<>();
        addAll(type, found);
        return found;
    }

    private static void addAll(@Nullable Class<?> type, List<Annotation> found) {
        if (type == null || belongsToJdk(type)) {
            return;
        }
        List<AnnotatedElement> elements = new ArrayList<>(List.of(type));
        Collections.addAll(elements, type.getDeclaredFields());
        Collections.addAll(elements, type.getDeclaredMethods());
        Collections.addAll(elements, type.getDeclaredConstructors());
        for (AnnotatedElement element : elements) {
            addJacksons(element.getDeclaredAnnotations(), found);
            if (element instanceof Executable code) {
                for (Annotation[] ofParameter : code.getParameterAnnotations()) {
                    addJacksons(ofParameter, found);
                }
            }
        }
        addAll(type.getSuperclass(), found);
        for (Class<?> implemented : type.getInterfaces()) {
            addAll(implemented, found);
        }
    }

    private static void addJacksons(Annotation[] annotations, List<Annotation> found) {
        for (Annotation annotation : annotations) {
            if (isBundle(annotation)) {
                addJacksons(annotation.annotationType().getDeclaredAnnotations(), found);
            } else if (isJacksons(annotation)) {
                found.add(annotation);
            }
        }
    }

    public static boolean isBundle(Annotation annotation) {
        return !isJacksons(annotation)
                && Arrays.stream(annotation.annotationType().getDeclaredAnnotations())
                        .anyMatch(on -> on.annotationType().getSimpleName().equals("JacksonAnnotationsInside"));
    }

    public static boolean isJacksons(Annotation annotation) {
        String name = annotation.annotationType().getPackageName();
        return name.endsWith(".jackson.annotation") || name.endsWith(".jackson.databind.annotation");
    }

    public static boolean wasReleased(Annotation annotation) {
        return !isJacksons(annotation)
                || RELEASED.contains(annotation.annotationType().getSimpleName());
    }

    public static boolean belongsToJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }
}
