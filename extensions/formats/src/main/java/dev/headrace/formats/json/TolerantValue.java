package dev.headrace.formats.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.exc.InvalidFormatException;

/** Reads a {@link Scalar} in place of Jackson's deserializer, unless annotations say how the value is written. */
final class TolerantValue extends DelegatingDeserializer {
    final Scalar scalar;
    final boolean annotatedEnum;

    TolerantValue(ValueDeserializer<?> standard, Scalar scalar, boolean annotatedEnum) {
        super(standard);
        this.scalar = scalar;
        this.annotatedEnum = annotatedEnum;
    }

    static boolean isFormatted(JsonFormat.Value format) {
        return !format.equals(JsonFormat.Value.empty());
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
        return new TolerantValue(standard, scalar, annotatedEnum);
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
        ValueDeserializer<?> standard =
                context.handleSecondaryContextualization(_delegatee, property, context.constructType(handledType()));
        return isFormatted(findFormatOverrides(context, property, handledType())) ? standard : _newIfChanged(standard);
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
        if (annotatedEnum) {
            try {
                return _delegatee.deserialize(parser, context);
            } catch (InvalidFormatException e) {
                // The release wrote a constant's own name, whatever its annotations.
                if (!parser.hasToken(JsonToken.VALUE_STRING)) {
                    throw e;
                }
            }
        }
        return scalar.read(parser, context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
        return scalar.absent();
    }
}
