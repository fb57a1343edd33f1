package dev.headrace.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PurchaseSerializerTest {
    private final TypeSerializer<Purchase> serializer =
            TypeInformation.of(Purchase.class).createSerializer();

    @Property(seed = "1")
    void anyPurchaseSurvives(@ForAll String shop, @ForAll long time, @ForAll long cents) throws IOException {
        Purchase purchase = new Purchase(shop, time, cents);
        DataOutputSerializer bytes = new DataOutputSerializer(64);

        serializer.serialize(purchase, bytes);

        assertEquals(purchase, serializer.deserialize(new DataInputDeserializer(bytes.getCopyOfBuffer())));
    }
}
