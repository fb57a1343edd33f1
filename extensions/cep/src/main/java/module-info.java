import org.jspecify.annotations.NullMarked;

/** Patterns over streams, with rules that change while the job runs. */
@NullMarked
@SuppressWarnings("requires-automatic") // The expression library has no descriptor.
module dev.headrace.cep {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;
    requires cel;
    requires com.google.common;
    requires com.google.protobuf;
    requires tools.jackson.databind;

    exports dev.headrace.cep;
    exports dev.headrace.cep.functions;
    exports dev.headrace.cep.pattern;

    // Operators are copied for each place in a job.
    opens dev.headrace.cep.operator to
            dev.headrace.datastream;
    // Matches and errors of rules are records of streams.
    opens dev.headrace.cep.functions to
            dev.headrace.serializers;
}
