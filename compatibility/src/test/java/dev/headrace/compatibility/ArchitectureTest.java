package dev.headrace.compatibility;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
    void nothingUsesJdkInternals() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("sun..", "jdk.internal..")
                .check(CLASSES);
    }

    /** So that an import of a Flink class has exactly one counterpart. Reading the descriptors also proves that they exist. */
    @Test
    void noTwoExportedClassesShareASimpleName() throws IOException {
        Set<String> exported = new HashSet<>();
        for (Path module : MODULES) {
            // Flink's jars split packages, so the runner lives on the class path.
            if (module.startsWith("../extensions/flink")) {
                continue;
            }
            ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(module.resolve("module-info.class"))))
                    .exports()
                    .stream()
                    .filter(export -> !export.isQualified())
                    .forEach(export -> exported.add(export.source()));
        }

        assertThat(CLASSES.stream()
                        .filter(type -> type.isTopLevelClass() && exported.contains(type.getPackageName()))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .contains("DataStream")
                .doesNotHaveDuplicates();
    }
}
