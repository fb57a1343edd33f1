package dev.headrace.datastream.runtime.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.ReferencedClassObject;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.serializers.copies.Copier;
import dev.headrace.types.Row;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A template is a class that is named in code which asks for copies. The JVM verifies each copy as it is defined. */
class TemplatesTest {
    @Test
    void everyTemplateCanBeCopied() {
        Map<Class<?>, Boolean> isOperator = new HashMap<>();
        for (JavaClass caller : new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.headrace")) {
            for (JavaMethodCall call : caller.getMethodCallsFromSelf()) {
                boolean operator =
                        call.getName().equals("copyOf") && call.getTargetOwner().isAssignableTo(OperatorContext.class);
                if (operator || asksForPlainCopy(call)) {
                    caller.getReferencedClassObjects().stream()
                            .map(ReferencedClassObject::getValue)
                            .filter(type -> type.getPackageName().startsWith("dev.headrace"))
                            .map(JavaClass::reflect)
                            .filter(type -> !Modifier.isAbstract(type.getModifiers())
                                    && !type.isRecord()
                                    // Its serializer is chosen beside the templates.
                                    && type != Row.class
                                    && !type.equals(caller.reflect()))
                            .forEach(type -> isOperator.put(type, operator));
                }
            }
        }
        assertThat(isOperator.keySet().stream().map(Class::getSimpleName))
                .contains("MapOperator", "KeyRouter", "HeapKeyTable", "MapSerializer", "PatternOperator");
        assertThat(isOperator)
                .allSatisfy((template, operator) -> assertThat(ClassCopies.define(
                                        MethodHandles.lookup(), template, operator ? OperatorCopier::new : Copier::new)
                                .getDeclaringClass())
                        .hasSuperclass(template));
    }

    private static boolean asksForPlainCopy(JavaMethodCall call) {
        return (call.getName().equals("copyOf") && call.getTargetOwner().isEquivalentTo(Specializer.class))
                || (call.getName().equals("create") && call.getTargetOwner().isEquivalentTo(ClassCopies.class));
    }
}
