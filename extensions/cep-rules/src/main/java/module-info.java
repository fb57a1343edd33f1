import org.jspecify.annotations.NullMarked;

/** Patterns that are sent to a running job as rules. */
@NullMarked
@SuppressWarnings("requires-automatic") // The expression library has no descriptor.
module dev.headrace.cep.rules {
    requires transitive dev.headrace.cep;
    requires cel;
    requires com.google.common;
    requires com.google.protobuf;
    requires tools.jackson.databind;

    exports dev.headrace.cep.rules;
}
