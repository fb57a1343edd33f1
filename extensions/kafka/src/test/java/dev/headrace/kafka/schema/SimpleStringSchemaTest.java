package dev.headrace.kafka.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SimpleStringSchemaTest {
    private final SimpleStringSchema utf8 = new SimpleStringSchema();
    private final SimpleStringSchema latin = new SimpleStringSchema(ISO_8859_1);

    @Test
    void textComesBackWithARealReplacementCharacter() throws IOException {
        assertThat(utf8.deserialize(utf8.serialize("café \ufffd 🌊"))).isEqualTo("café \ufffd 🌊");
        assertThat(latin.deserialize(new byte[] {(byte) 0xE9})).isEqualTo("é");
    }

    @Test
    void nothingIsReplaced() {
        assertThatThrownBy(() -> utf8.deserialize(latin.serialize("café"))).hasMessageContaining("not UTF-8 text");
        assertThatThrownBy(() -> latin.serialize("5 €")).hasMessageContaining("ISO-8859-1 lacks");
        assertThatThrownBy(() -> utf8.serialize("\ud83c")).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> utf8.deserialize(null)).hasMessageContaining("tombstone");
    }
}
