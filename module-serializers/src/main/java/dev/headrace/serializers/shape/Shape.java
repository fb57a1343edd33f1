package dev.headrace.serializers.shape;

import dev.headrace.serializers.bytecode.Body;
import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * How to take a value apart and put it together again.
 *
 * @param constructor takes, in order, the members that have no setter
 * @param frozen whether an instance's fields can never be reassigned
 */
public record Shape(TypeInformation<?> type, List<Member> members, MethodHandle constructor, boolean frozen) {
    /** Emits the creation of an instance from one value per member. */
    public Expr assemble(ClassBuilder builder, Body body, List<Expr> values) {
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).setter() == null) {
                arguments.add(values.get(i));
            }
        }
        Expr instance = body.let(builder.invoke(constructor, arguments.toArray(new Expr[0])));
        for (int i = 0; i < members.size(); i++) {
            MethodHandle setter = members.get(i).setter();
            if (setter != null) {
                body.run(builder.invoke(setter, instance, values.get(i)));
            }
        }
        return instance;
    }
}
