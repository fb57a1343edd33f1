package dev.headrace.cep.rules;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.common.CelOptions;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.SimpleType;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tries a regular expression when its rule arrives. RE2 writes out counted repetitions before it looks at their size, so
 * a few nested ones would fill the heap.
 */
final class RegexCheck {
    private static final int MAX_WRITTEN_OUT = 250_000;
    private static final Pattern COUNT = Pattern.compile("\\{(\\d+)(?:,(\\d+)?)?}");
    // After any other character, a count repeats one that cannot itself hold a count.
    private static final String MAY_END_A_REPETITION = ")}?*+E";

    private RegexCheck() {}

    static void require(CelExpr argument, CelOptions options) throws CelException {
        if (argument.getKind() != CelExpr.ExprKind.Kind.CONSTANT
                || argument.constant().getKind() != CelConstant.Kind.STRING_VALUE) {
            throw new BadRuleException("computes a regular expression. Write it in the rule, in quotes");
        }
        String regex = argument.constant().stringValue();
        if (mostWrittenOut(regex) > MAX_WRITTEN_OUT) {
            throw new BadRuleException(
                    "has a regular expression whose counts in braces are too high together. Use + or * for some");
        }
        Cel cel = CelFactory.standardCelBuilder()
                .setOptions(options)
                .addVar("regex", SimpleType.STRING)
                .build();
        cel.createProgram(cel.compile("''.matches(regex)").getAst()).eval(Map.of("regex", regex));
    }

    private static double mostWrittenOut(String regex) {
        double nested = 1;
        double plain = 1;
        for (Matcher count = COUNT.matcher(regex); count.find(); ) {
            double times = Math.max(1, Double.parseDouble(count.group(count.group(2) == null ? 1 : 2)));
            if (count.start() > 0 && MAY_END_A_REPETITION.indexOf(regex.charAt(count.start() - 1)) >= 0) {
                nested *= times;
            } else {
                plain = Math.max(plain, times);
            }
        }
        return nested * plain * regex.length();
    }
}
