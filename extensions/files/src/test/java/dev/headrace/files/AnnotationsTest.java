package dev.headrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.files.jackson.annotation.Relocated.JsonIgnore;
import dev.headrace.files.jackson.annotation.Relocated.JsonProperty;
import dev.headrace.files.sink.CsvEncoder;
import dev.headrace.files.sink.JsonEncoder;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnnotationsTest {
    record Renamed(
            @JsonProperty("qty") int count, @JsonProperty String name) {
        @JsonIgnore
        boolean isEmpty() {
            return count == 0;
        }
    }

    record Account(String user, @JsonIgnore String password) {}

    record Login(@JsonProperty(access = "WRITE_ONLY") String password) {}

    record Accounts(List<Account> all) {}

    @Test
    void aPropertysNameHoldsInFiles() throws IOException {
        List<Renamed> records = List.of(new Renamed(1, "a"));
        String json = Reading.written(JsonEncoder.forPojo(Renamed.class), records);
        String csv = Reading.written(CsvEncoder.forPojo(Renamed.class), records);

        assertThat(json).isEqualTo("{\"qty\":1,\"name\":\"a\"}\n");
        assertThat(csv).isEqualTo("qty,name\n1,a\n");
        assertThat(Reading.of(JsonReaderFormat.forPojo(Renamed.class), json).clean())
                .isEqualTo(records);
        assertThat(Reading.of(CsvReaderFormat.forPojo(Renamed.class), csv).clean())
                .isEqualTo(records);
    }

    @Test
    void aFieldThatJacksonWouldHideIsNeverWritten() {
        assertThatThrownBy(() -> CsvEncoder.forPojo(Account.class)).hasMessageContainingAll("@JsonIgnore", "password");
        assertThatThrownBy(() -> JsonEncoder.forPojo(Accounts.class)).hasMessageContaining("@JsonIgnore");
        assertThatThrownBy(() -> JsonEncoder.forPojo(Login.class)).hasMessageContaining("@JsonProperty");
    }
}
