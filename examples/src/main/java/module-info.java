import org.jspecify.annotations.NullMarked;

/** Runnable jobs. The script {@code run} lists and starts them. */
@NullMarked
open module dev.headrace.examples {
    requires dev.headrace.cep.rules;
    requires dev.headrace.dashboard;
    requires dev.headrace.files;
}
