package dev.headrace.datastream.spi.operator;

import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.util.List;

/**
 * How to make one subtask's instance of a class on the records' path: the class, and what its constructor takes after
 * a context. An argument may itself be a recipe. A class offers its recipe from a typed method beside its constructor.
 *
 * <p>The class is a template, of which each place in a job gets its own copy; see {@link Specializer} for the rules.
 *
 * @param <T> the interface or superclass through which the instance is used
 */
@SuppressWarnings("UnusedTypeParameter")
public final class Recipe<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Class<?> template;
    private final List<Object> arguments;

    private Recipe(Class<?> template, List<Object> arguments) {
        this.template = template;
        this.arguments = arguments;
    }

    public static <T> Recipe<T> of(Class<?> template, Object... arguments) {
        return new Recipe<>(template, List.of(arguments));
    }

    public Class<?> template() {
        return template;
    }

    public List<Object> arguments() {
        return arguments;
    }

    /** Appends the names of the classes involved, which are what the JIT's type profiles depend on. */
    public void describeCode(StringBuilder description) {
        description.append(template.getName()).append('(');
        for (Object argument : arguments) {
            if (argument instanceof Recipe<?> nested) {
                nested.describeCode(description);
            } else {
                description
                        .append(
                                argument instanceof TypeInformation<?>
                                        ? argument
                                        : argument.getClass().getName())
                        .append(',');
            }
        }
        description.append(')');
    }
}
