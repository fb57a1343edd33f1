package dev.headrace.examples.memorymodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MemoryModelTest {
    @Test
    void printsTheSizesAndThenTheFlagsOfEachProcess() {
        assertThat(MemoryModel.report(
                        "jobmanager.memory.process.size=1600m", "-Dtaskmanager.memory.flink.size = 1280 MB"))
                .containsSubsequence(
                        "taskmanager.memory.process.size: 1811939328",
                        "taskmanager.memory.task.heap.size: 402653174",
                        "-Xmx536870902 -Xms536870902 -XX:MaxDirectMemorySize=268435458 -XX:MaxMetaspaceSize=268435456",
                        "jobmanager.memory.heap.size: 1073741824",
                        "-Xmx1073741824 -Xms1073741824 -XX:MaxMetaspaceSize=268435456");
    }

    @Test
    void refusesWhatIsNoMemorySetting() {
        assertThatThrownBy(MemoryModel::report).hasMessageContaining("at least one setting");
        assertThatThrownBy(() -> MemoryModel.report("4g")).hasMessageContaining("\"4g\" is not KEY=VALUE");
        assertThatThrownBy(() -> MemoryModel.report("taskmanger.memory.process.size=4g"))
                .hasMessageContaining("starts with taskmanager.memory.");
        assertThatThrownBy(() -> MemoryModel.report("jobmanager.memory.heap.size=1g", "jobmanager.memory.heap.size=2g"))
                .hasMessageContaining("given twice");
    }
}
