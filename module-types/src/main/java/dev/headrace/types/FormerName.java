package dev.headrace.types;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The names under which a field, an enum constant or a class was stored before. A class's is its binary name, such as
 * {@code com.shop.Orders$Line}.
 *
 * <p>{@code @FormerName({})} says that a field is new, and no rename of one that was removed at the same time.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface FormerName {
    String[] value();
}
