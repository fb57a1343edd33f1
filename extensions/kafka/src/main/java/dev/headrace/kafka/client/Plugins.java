package dev.headrace.kafka.client;

/** Makes the users' classes that are named to Kafka by class, such as its serializers. */
public final class Plugins {
    private Plugins() {}

    public static <T> T instantiate(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "Cannot make a " + type.getName() + ". It needs a public constructor without arguments.", e);
        }
    }
}
