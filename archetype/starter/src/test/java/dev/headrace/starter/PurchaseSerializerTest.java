package dev.headrace.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.testkit.SerializerLaws;
import dev.headrace.testkit.TypeArbitraries;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PurchaseSerializerTest {
    private final TypeSerializer<Purchase> serializer =
            TypeInformation.of(Purchase.class).createSerializer();

    @Provide
    Arbitrary<Purchase> purchases() {
        return TypeArbitraries.of(Purchase.class);
    }

    @Property(seed = "1")
    void anyPurchaseSurvives(@ForAll("purchases") Purchase purchase) throws IOException {
        DataOutputSerializer bytes = new DataOutputSerializer(64);

        serializer.serialize(purchase, bytes);

        assertEquals(purchase, serializer.deserialize(new DataInputDeserializer(bytes.getCopyOfBuffer())));
    }

    /** Round trip, copy, length, order and snapshot, on generated values. */
    @Test
    void theSerializersObeyTheirLaws() {
        SerializerLaws.check(Purchase.class);
        SerializerLaws.check(Revenue.class);
    }
}
