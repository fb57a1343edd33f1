import org.jspecify.annotations.NullMarked;

/** Patterns over streams. */
@NullMarked
@SuppressWarnings("module") // The module of rules is compiled after this one.
module dev.headrace.cep {
    requires transitive dev.headrace.datastream;
    requires dev.headrace.serializers;

    exports dev.headrace.cep;
    exports dev.headrace.cep.functions;
    exports dev.headrace.cep.pattern;
    exports dev.headrace.cep.nfa to
            dev.headrace.cep.rules;
    exports dev.headrace.cep.operator to
            dev.headrace.cep.rules;

    // Operators are copied for each place in a job.
    opens dev.headrace.cep.operator to
            dev.headrace.datastream;
    // Matches and errors of rules are records of streams. They stay in this package, whose name stored values hold.
    opens dev.headrace.cep.functions to
            dev.headrace.serializers;
}
