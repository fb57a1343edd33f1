package dev.headrace.cep.operator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllowanceTest {
    @Test
    void crowdedKeysShareTheHeapAndOthersAreLeftAlone() {
        Allowance allowance = new Allowance(1000, 2, 2 * 256 * 2500);
        allowance.changed(0, 1000);
        allowance.changed(0, 1000);
        allowance.changed(0, 64);
        assertThat(allowance.limitFor(64)).isEqualTo(500);
        assertThat(allowance.limitFor(1000)).isEqualTo(1000);
        assertThat(allowance.excess(500)).contains("over 2500 in one subtask");

        allowance.changed(64, 500);
        assertThat(allowance.limitFor(0)).isEqualTo(64);
        allowance.changed(1000, 0);
        assertThat(allowance.limitFor(0)).isEqualTo(1000);
    }
}
