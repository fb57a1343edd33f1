package dev.headrace.formats.json;

import dev.headrace.formats.values.Annotations;
import dev.headrace.formats.values.BadValue;
import dev.headrace.formats.values.Slot;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationContextExt;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;
import tools.jackson.databind.type.LogicalType;

/** Lets the cells of a table fill what Jackson binds, as JSON strings would. */
final class CellParsers {
    private CellParsers() {}

    static Slot slot(
            SettableBeanProperty property, List<String> aliases, boolean hidden, DeserializationContext context) {
        JavaType type = property.getType();
        boolean optional = type.hasRawClass(Optional.class);
        Class<?> content = (optional ? type.getContentType() : type).getRawClass();
        boolean plain = Annotations.isPlainValue(content)
                && property.getMember().annotations().allMatch(Annotations::wasReleased);
        Slot slot = new Slot(property.getName(), aliases, content, optional, hidden, null);
        return plain ? slot : slot.parsedBy(of(property.getValueDeserializer(), KeyedBean.readerOf(property), context));
    }

    /** Null if the deserializer takes only objects or arrays. */
    static @Nullable Function<@Nullable String, @Nullable Object> of(
            ValueDeserializer<?> deserializer, KeyedObjects.Value reader, DeserializationContext context) {
        LogicalType form = deserializer.logicalType();
        boolean nested = deserializer instanceof KeyedBean bean
                ? !bean.takesScalars()
                : form == LogicalType.POJO
                        || form == LogicalType.Array
                        || form == LogicalType.Collection
                        || form == LogicalType.Map;
        return nested ? null : text -> parse(text, reader, context);
    }

    private static @Nullable Object parse(
            @Nullable String text, KeyedObjects.Value reader, DeserializationContext context) {
        synchronized (context) {
            try (JsonParser parser =
                    context.treeAsTokens(text == null ? NullNode.getInstance() : StringNode.valueOf(text))) {
                parser.nextToken();
                ((DeserializationContextExt) context).assignParser(parser);
                return reader.read(parser, context);
            } catch (JacksonException e) {
                throw new BadValue("cannot be read: " + Mismatch.reasonOf(e));
            }
        }
    }
}
