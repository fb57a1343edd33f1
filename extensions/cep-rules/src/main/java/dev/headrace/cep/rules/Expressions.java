package dev.headrace.cep.rules;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelException;
import dev.cel.common.CelOptions;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelReference;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.headrace.cep.nfa.Condition;
import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiles conditions written in the Common Expression Language, checked against the type of the events. Whatever lets a
 * short expression build a huge value is left out: concatenation, {@code map}, and deeply nested loops.
 */
final class Expressions {
    private static final int MAX_LENGTH = 4096;
    private static final int MAX_NESTED_LOOPS = 2;
    private static final CelOptions OPTIONS = CelOptions.current()
            .maxExpressionCodePointSize(MAX_LENGTH)
            .maxParseRecursionDepth(32)
            .comprehensionMaxIterations(10_000)
            .maxRegexProgramSize(1000)
            .enableHeterogeneousNumericComparisons(true)
            .build();
    private static final Set<String> CONCATENATIONS = Set.of("add_string", "add_bytes", "add_list");
    private static final String STEP_PREFIX = "match.";

    private final EventView.Catalog catalog = new EventView.Catalog();
    private final EventView events;

    Expressions(TypeInformation<?> eventType) {
        events = catalog.viewOf(eventType);
    }

    Condition compile(String text, List<String> steps) {
        CelBuilder builder = CelFactory.standardCelBuilder()
                .setOptions(OPTIONS)
                .setStandardMacros(
                        CelStandardMacro.HAS,
                        CelStandardMacro.ALL,
                        CelStandardMacro.EXISTS,
                        CelStandardMacro.EXISTS_ONE,
                        CelStandardMacro.FILTER)
                .setTypeProvider(catalog)
                .setResultType(SimpleType.BOOL)
                .addVar("event", events.type());
        for (String step : new HashSet<>(steps)) {
            builder.addVar(STEP_PREFIX + step, ListType.create(events.type()));
        }
        Cel cel = builder.build();
        try {
            CelAbstractSyntaxTree tree = cel.compile(text).getAst();
            requireShallow(CelNavigableAst.fromAst(tree).getRoot(), 0);
            requireSmallRegexes(CelNavigableAst.fromAst(tree).getRoot());
            boolean simple = true;
            for (CelReference reference : tree.getReferenceMap().values()) {
                simple &= !reference.name().startsWith(STEP_PREFIX);
                if (!Collections.disjoint(reference.overloadIds(), CONCATENATIONS)) {
                    throw new BadRuleException(
                            "joins strings or lists with +, which rules may not. Compare the parts instead");
                }
            }
            return new Compiled(cel.createProgram(tree), events, simple);
        } catch (CelException e) {
            throw new BadRuleException("is not a valid condition: " + e.getMessage());
        }
    }

    private static void requireShallow(CelNavigableExpr expression, int loopsAround) {
        int loops = loopsAround + (expression.getKind() == CelExpr.ExprKind.Kind.COMPREHENSION ? 1 : 0);
        if (loops > MAX_NESTED_LOOPS) {
            throw new BadRuleException(
                    "nests or chains all, exists, exists_one and filter more than " + MAX_NESTED_LOOPS + " deep");
        }
        expression.children().forEach(child -> requireShallow(child, loops));
    }

    private static void requireSmallRegexes(CelNavigableExpr root) throws CelException {
        for (CelNavigableExpr node : root.allNodes().toList()) {
            if (node.getKind() == CelExpr.ExprKind.Kind.CALL
                    && node.expr().call().function().equals("matches")) {
                List<CelExpr> arguments = node.expr().call().args();
                RegexCheck.require(arguments.get(arguments.size() - 1), OPTIONS);
            }
        }
    }

    private record Compiled(CelRuntime.Program program, EventView events, boolean isSimple) implements Condition {
        @Override
        public boolean holds(Object event, IterativeCondition.Context<Object> context) throws CelEvaluationException {
            CelVariableResolver variables = name -> Optional.ofNullable(valueOf(name, event, context));
            return (Boolean) program.eval(variables);
        }

        private @Nullable Object valueOf(String name, Object event, IterativeCondition.Context<Object> context) {
            if (!name.startsWith(STEP_PREFIX)) {
                return name.equals("event") ? events.of(event) : null;
            }
            List<Object> earlier = new ArrayList<>();
            try {
                context.getEventsForPattern(name.substring(STEP_PREFIX.length()))
                        .forEach(taken -> earlier.add(events.of(taken)));
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
            return earlier;
        }
    }
}
