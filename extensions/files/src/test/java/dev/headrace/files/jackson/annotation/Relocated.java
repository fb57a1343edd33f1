package dev.headrace.files.jackson.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Annotations as a relocated copy of Jackson has them. */
public final class Relocated {
    @Retention(RetentionPolicy.RUNTIME)
    public @interface JsonProperty {
        String value() default "";

        String access() default "AUTO";
    }

    @Retention(RetentionPolicy.RUNTIME)
    public @interface JsonIgnore {}

    private Relocated() {}
}
