package dev.headrace.memory.jit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps the JIT from inlining a method. JDK 17 inlines whatever has been called a hundred times, so the work that is done
 * once per buffer or window ends up in the code for each record, which then takes several times as long to compile, and
 * is compiled again whenever a rare branch is first taken.
 *
 * <p>It changes only speed. The build applies it with {@code src/build/java/PadOutOfLine.java}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface OutOfLine {}
