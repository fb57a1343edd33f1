package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.types.Either;
import dev.headrace.types.Row;
import dev.headrace.types.RowKind;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple3;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Pins the stored format. A line of {@code golden.txt} may only change together with a format version. */
class GoldenBytesTest {
    enum Side {
        BUY,
        SELL
    }

    record Trade(long id, Integer size, String symbol, Side side) {}

    static class Parent {
        byte kind = 1;
    }

    static class Child extends Parent {
        short rank = 2;
    }

    static class Unbound {
        int size;

        Unbound(String text) {
            size = text.length();
        }
    }

    private final List<String> lines = new ArrayList<>();

    private <T> void pin(TypeInformation<T> type, T value) throws IOException {
        byte[] bytes = Bytes.of(type.createSerializer(), value);
        assertThat(Bytes.of(
                        type.createSerializer(), type.createSerializer().deserialize(new DataInputDeserializer(bytes))))
                .isEqualTo(bytes);
        lines.add(type + " " + HexFormat.of().formatHex(bytes));
    }

    @Test
    void theFormatIsUnchanged() throws IOException {
        Trade trade = new Trade(1, null, "AB", Side.SELL);
        pin(TypeInformation.of(Trade.class), trade);
        pin(Types.INT, null);
        pin(Types.DOUBLE, -0.0);
        pin(Types.STRING, "\u6d41a");
        pin(Types.BIG_DEC, new BigDecimal("-1.50"));
        pin(Types.INSTANT, Instant.ofEpochSecond(1, 2));
        pin(TypeInformation.of(ZonedDateTime.class), ZonedDateTime.parse("2024-02-29T01:02:03+01:00[Europe/Oslo]"));
        pin(TypeInformation.of(UUID.class), new UUID(1, 2));
        pin(Types.SQL_DATE, new java.sql.Date(3));
        pin(TypeInformation.of(int[].class), new int[] {1, 2});
        pin(TypeInformation.of(String[].class), new String[] {"a", null});
        pin(Types.LIST(Types.BYTE), List.of((byte) 7));
        pin(Types.MAP(Types.STRING, Types.BOOLEAN), new TreeMap<>(Map.of("k", true)));
        pin(Types.OPTIONAL(Types.STRING), Optional.of("a"));
        pin(Types.EITHER(Types.INT, Types.STRING), Either.Right("a"));
        pin(Types.ROW(Types.SHORT, Types.STRING), Row.ofKind(RowKind.DELETE, (short) 1, "a"));
        pin(TypeInformation.of(Object.class), Tuple3.of("a", 1, Row.of(2L)));
        pin(TypeInformation.of(Parent.class), new Child());
        pin(TypeInformation.of(Unbound.class), new Unbound("abc"));
        BinaryCodec<Trade> codec = BinaryCodec.of(Trade.class);
        lines.add("codec " + HexFormat.of().formatHex(codec.toBytes(trade)));
        lines.add("snapshot " + HexFormat.of().formatHex(codec.snapshot()));

        Files.write(Path.of("target", "golden.txt"), lines);
        assertThat(lines).isEqualTo(Files.readAllLines(Path.of("src", "test", "resources", "golden.txt")));
    }
}
