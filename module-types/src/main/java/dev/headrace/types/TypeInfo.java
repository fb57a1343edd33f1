package dev.headrace.types;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names the factory that describes a class, or one field, in the place of {@link TypeExtractor}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface TypeInfo {
    @SuppressWarnings("rawtypes") // A class literal has no type arguments.
    Class<? extends TypeInfoFactory> value();
}
