package dev.headrace.compatibility;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of the project's structure, checked on the compiled classes of every published module. */
class ArchitectureTest {
    private static final List<String> LAYERS =
            List.of("memory", "types", "serializers", "kryo", "network", "lz4", "datastream");
    private static final List<Path> MODULES = publishedModules();
    private static final JavaClasses CLASSES = new ClassFileImporter().importPaths(MODULES);

    private static List<Path> publishedModules() {
        try (Stream<Path> core = Files.list(Path.of(".."));
                Stream<Path> extensions = Files.list(Path.of("../extensions"))) {
            return Stream.concat(
                            core.filter(
                                    folder -> folder.getFileName().toString().startsWith("module-")),
                            extensions)
                    .map(folder -> folder.resolve("target/classes"))
                    .filter(Files::isDirectory)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void eachLayerUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < LAYERS.size(); i++) {
            String[] allowed = LAYERS.subList(0, i + 1).stream()
                    .map(layer -> "dev.headrace." + layer + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(allowed[i])
                    .should()
                    .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("dev.headrace..")
                            .and(JavaClass.Predicates.resideOutsideOfPackages(allowed)))
                    .check(CLASSES);
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void operatorsDoNotKnowTheirHost() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..runtime.core..",
                        "..spi.state..",
                        "..spi.backend..",
                        "..spi.operator..",
                        "..spi.graph..",
                        "..runtime.heap..",
                        "..runtime.operators..",
                        "..runtime.graph..",
                        "..runtime.chain..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..runtime.embedded..", "..runtime.task..", "dev.headrace.network..")
                .check(CLASSES);
    }

    @Test
    void extensionsSeeNothingOfTheRuntime() {
        String[] core =
                LAYERS.stream().map(layer -> "dev.headrace." + layer + "..").toArray(String[]::new);
        assertThat(CLASSES.stream().map(JavaClass::getPackageName))
                .contains("dev.headrace.cep", "dev.headrace.flink.task");
        noClasses()
                .that()
                .resideOutsideOfPackages(core)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.headrace.datastream.runtime..")
                .check(CLASSES);
    }

    @Test
    void nothingUsesJdkInternals() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("sun..", "jdk.internal..")
                .check(CLASSES);
    }

    /** So that an import of a Flink class has exactly one counterpart, and a name means one thing to a reader. */
    @Test
    void noTwoClassesShareASimpleName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.endsWith("-info")))
                .contains("DataStream")
                .doesNotHaveDuplicates();
    }

    /** Flink's jars split packages, so the runner lives on the class path. */
    @Test
    void everyModuleButTheRunnerIsNamed() {
        assertThat(MODULES)
                .filteredOn(module -> !Files.exists(module.resolve("module-info.class")))
                .containsExactly(Path.of("../extensions/flink/target/classes"));
    }
}
