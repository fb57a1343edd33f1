package dev.headrace.serializers.copies;

import static java.util.Objects.requireNonNullElse;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Defines private copies of a class. The JIT keeps one type profile per call site, so a class shared by many users sees
 * many receivers and stops inlining; a copy that serves one user sees one.
 *
 * <p>A template is any class that is not final and has one constructor. Its copy is a subclass with no name, which a
 * {@link Copier} writes.
 */
public final class ClassCopies {
    // A template always has the same kind of copier, so its copies share their bytes.
    private static final ClassValue<AtomicReference<byte @Nullable []>> BYTES = new ClassValue<>() {
        @Override
        protected AtomicReference<byte @Nullable []> computeValue(Class<?> template) {
            return new AtomicReference<>();
        }
    };

    private ClassCopies() {}

    /** The constructor of a new copy, which is unloaded once unreachable. {@code caller} is from the template's module. */
    public static Constructor<?> define(
            MethodHandles.Lookup caller, Class<?> template, Function<Class<?>, Copier> copier) {
        byte[] bytes = BYTES.get(template).get();
        if (bytes == null) {
            bytes = copier.apply(template).write();
            BYTES.get(template).set(bytes);
        }
        try {
            Class<?> copy = MethodHandles.privateLookupIn(template, caller)
                    .defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE)
                    .lookupClass();
            return copy.getDeclaredConstructors()[0];
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot copy the class " + template.getName() + ".", e);
        }
    }

    /** An instance of a new copy of one of this module's templates. */
    public static Object create(Class<?> template, Object... arguments) {
        Constructor<?> constructor = define(MethodHandles.lookup(), template, Copier::new);
        constructor.setAccessible(true);
        return instantiate(constructor, arguments);
    }

    /** Calls a copy's constructor, which the caller has made accessible. What it throws comes out unwrapped. */
    public static Object instantiate(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The arguments do not fit "
                            + constructor.getDeclaringClass().getSuperclass().getDeclaredConstructors()[0] + ".",
                    e);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw new IllegalStateException(
                    "Cannot make "
                            + constructor.getDeclaringClass().getSuperclass().getName() + ": " + cause,
                    cause);
        }
    }
}
