package dev.headrace.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The views against the JDK's own implementations of {@link DataOutput} and {@link DataInput}. */
class DataOutputContractTest {
    @Property(seed = "1", tries = 200)
    void writesAndReadsTheBytesOfADataOutputStream(@ForAll long number, @ForAll double real, @ForAll String text)
            throws IOException {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        DataOutputSerializer actual = new DataOutputSerializer(0);
        for (DataOutput out : List.<DataOutput>of(new DataOutputStream(expected), actual)) {
            out.writeBoolean(number < 0);
            out.writeShort((short) number);
            out.writeInt((int) number);
            out.writeLong(number);
            out.writeFloat((float) real);
            out.writeDouble(real);
            out.writeUTF(text);
            out.writeBytes("one\r\ntwo");
        }
        assertThat(actual.getCopyOfBuffer()).isEqualTo(expected.toByteArray());

        DataInputDeserializer in = new DataInputDeserializer(expected.toByteArray());
        assertThat(List.<Object>of(
                        in.readBoolean(),
                        in.readShort(),
                        in.readInt(),
                        in.readLong(),
                        in.readFloat(),
                        in.readDouble(),
                        in.readUTF(),
                        in.readLine(),
                        in.readLine()))
                .containsExactly(
                        number < 0, (short) number, (int) number, number, (float) real, real, text, "one", "two");
        assertThatThrownBy(in::readByte).isInstanceOf(MalformedDataException.class);
    }

    @Test
    void shortStringsComeBackExactlyWhetherTheyRepeatOrNot() throws IOException {
        Random random = new Random(1);
        List<String> strings = new ArrayList<>();
        DataOutputSerializer out = new DataOutputSerializer(0);
        for (int i = 0; i < 200_000; i++) {
            // Few letters, among them the zero that pads a short string, so that many differ only in length or one
            // place.
            char[] letters = new char[random.nextInt(i < 100_000 ? 8 : 18)];
            for (int place = 0; place < letters.length; place++) {
                letters[place] = "\0a\u00ff".charAt(random.nextInt(3));
            }
            strings.add(new String(letters));
            out.writeString(strings.get(i));
        }

        DataInputDeserializer in = new DataInputDeserializer(out.getCopyOfBuffer());
        List<String> read = new ArrayList<>();
        while (in.available() > 0) {
            read.add(in.readString());
        }
        assertThat(read).isEqualTo(strings);
    }
}
