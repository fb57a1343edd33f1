package dev.headrace.memory.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class MemoryModelTest {
    private static final String PROCESS = "taskmanager.memory.process.size";

    @Test
    void aProcessSizeAloneGivesEveryPart() {
        TaskManagerMemory memory = TaskManagerMemory.derive(Map.of(PROCESS, "1728m", "parallelism.default", "4"));

        assertThat(memory.sizes())
                .containsEntry("taskmanager.memory.flink.size", 1280L << 20)
                .containsEntry("taskmanager.memory.task.heap.size", 402_653_174L)
                .containsEntry("taskmanager.memory.managed.size", 536_870_920L)
                .containsEntry("taskmanager.memory.network.max", 134_217_730L)
                .containsEntry("taskmanager.memory.jvm-overhead.max", 192L << 20);
        assertThat(memory.jvmFlags())
                .containsExactly(
                        "-Xmx536870902",
                        "-Xms536870902",
                        "-XX:MaxDirectMemorySize=268435458",
                        "-XX:MaxMetaspaceSize=268435456");
    }

    @Test
    void anImpossibleTotalShowsTheSumAndAValueThatWorks() {
        Map<String, String> settings = Map.of(PROCESS, "1536m", "taskmanager.memory.framework.heap.size", "1g");

        assertThatThrownBy(() -> TaskManagerMemory.derive(settings))
                .hasMessageContainingAll("process.size is 1536 mb", "framework heap 1024 mb", "= 2144.0 mb")
                .hasMessageEndingWith("It would work with taskmanager.memory.process.size=3129m.");
    }

    @Test
    void fractionsThatNoTotalCanHoldAreToBeDropped() {
        Map<String, String> settings = Map.of(PROCESS, "4g", "taskmanager.memory.managed.fraction", "0.95");

        assertThatThrownBy(() -> TaskManagerMemory.derive(settings))
                .hasMessageEndingWith("It would work with no taskmanager.memory.managed.fraction.");
    }

    @Test
    void unreadableSettingsAreNamed() {
        Map.of(
                        "taskmanager.memory.proces.size=1g",
                        "not a memory setting",
                        PROCESS + "=4 gigs",
                        "\"4 gigs\" is not a size",
                        PROCESS + "=9000t",
                        "at most",
                        "taskmanager.memory.network.fraction=10%",
                        "such as 0.25",
                        "taskmanager.memory.managed.fraction=1",
                        "less than 1")
                .forEach((setting, cause) -> {
                    String[] parts = setting.split("=", 2);
                    assertThatThrownBy(() -> TaskManagerMemory.derive(Map.of(parts[0], parts[1])))
                            .isInstanceOf(MemorySettingsException.class)
                            .hasMessageContainingAll(parts[0], cause);
                });
    }
}
