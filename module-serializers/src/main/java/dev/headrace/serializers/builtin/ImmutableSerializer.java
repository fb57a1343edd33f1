package dev.headrace.serializers.builtin;

/** The base of serializers whose values never change. */
abstract class ImmutableSerializer<T> extends BuiltinSerializer<T> {
    private static final long serialVersionUID = 1L;

    ImmutableSerializer(SerializerContext context) {
        super(context);
    }

    @Override
    public final T copy(T value) {
        return value;
    }

    @Override
    public final boolean isImmutableType() {
        return true;
    }
}
