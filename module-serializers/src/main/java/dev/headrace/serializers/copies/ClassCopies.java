package dev.headrace.serializers.copies;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Defines private copies of a class. The JIT keeps one type profile per call site, so a class shared by many users sees
 * many receivers and stops inlining; a copy that serves one user sees one.
 *
 * <p>A copy is a different class with no name. So the template must not mention its own type in a signature, which
 * rules out inner classes, and must keep no static state. Nor may it have a lambda or a method reference, whose class would
 * keep the copy loaded for ever. Put those in a superclass. A template has exactly one constructor.
 */
public final class ClassCopies {
    private ClassCopies() {}

    /** The constructor of a new copy, which is unloaded once unreachable. {@code caller} is from the template's module. */
    public static Constructor<?> define(MethodHandles.Lookup caller, Class<?> template) {
        String resource = template.getName().replace('.', '/') + ".class";
        try (InputStream bytes = template.getModule().getResourceAsStream(resource)) {
            byte[] code = requireNonNull(bytes, resource).readAllBytes();
            assert !new String(code, StandardCharsets.ISO_8859_1).contains("LambdaMetafactory")
                    : "The template " + template.getName() + " has a lambda.";
            Class<?> copy = MethodHandles.privateLookupIn(template, caller)
                    .defineHiddenClass(code, true)
                    .lookupClass();
            return copy.getDeclaredConstructors()[0];
        } catch (IOException | IllegalAccessException e) {
            throw new IllegalStateException("Cannot copy the class " + template.getName() + ".", e);
        }
    }

    /** An instance of a new copy of one of this module's templates. */
    public static Object create(Class<?> template, Object... arguments) {
        Constructor<?> constructor = define(MethodHandles.lookup(), template);
        constructor.setAccessible(true);
        return instantiate(constructor, arguments);
    }

    /** Calls a copy's constructor, which the caller has made accessible. What it throws comes out unwrapped. */
    public static Object instantiate(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException("Cannot call " + constructor + ".", e);
        }
    }
}
