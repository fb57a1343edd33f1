package dev.headrace.testkit;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;

/** Truncates values of random types at every byte and corrupts them at random. It runs in a JVM with a small heap. */
final class Corruption {
    private Corruption() {}

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws IOException {
        Random random = new Random(3);
        RandomValues values = new RandomValues(Map.of());
        for (int left = Integer.parseInt(args[0]); left > 0; left--) {
            TypeInformation<Object> type = (TypeInformation<Object>) RandomTypes.next(random, 2);
            TypeSerializer<Object> serializer = type.createSerializer();
            DataOutputSerializer out = new DataOutputSerializer(1);
            serializer.serialize(values.next(type, random, 6), out);
            for (int length = 0; length < out.length(); length++) {
                if (reads(serializer, Arrays.copyOf(out.getSharedBuffer(), length))) {
                    throw new AssertionError("A truncated " + type + " was read.");
                }
            }
            for (int attempt = 0; attempt < 200; attempt++) {
                byte[] bytes = out.getCopyOfBuffer();
                int at = random.nextInt(bytes.length);
                for (int i = at; i < Math.min(bytes.length, at + 1 + attempt % 5); i++) {
                    bytes[i] = (byte) (attempt % 2 == 0 ? random.nextInt() : random.nextInt(-2, 12));
                }
                reads(serializer, bytes);
            }
        }
        System.out.print("survived");
    }

    private static boolean reads(TypeSerializer<Object> serializer, byte[] bytes) throws IOException {
        try {
            serializer.skip(new DataInputDeserializer(bytes));
            serializer.deserialize(new DataInputDeserializer(bytes));
            return true;
        } catch (MalformedDataException e) {
            return false;
        }
    }
}
