package dev.headrace.formats.json;

import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.formats.values.Slot;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationContextExt;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.json.JsonMapper;

/** What makes a record of a parser's tokens. Any thread may use it, with a context of its own. */
interface Binding {
    /** Null unless each of the outermost values has a key of its own. */
    @Nullable
    KeyedObjects objects();

    /** For a parser, which serves one record if {@link #keepsIds}, and otherwise any number. */
    ObjectReadContext newContext();

    boolean keepsIds();

    /** From the parser's current token, which is no null. */
    @Nullable
    Object read(JsonParser parser);

    /** For slots that each hold one plain value. That needs nothing of databind, whose start would take longer than a small job. */
    record Flat(KeyedObjects objects) implements Binding {
        static Flat of(RecordSlots<?> slots, ReadRules rules) {
            KeyedObjects.Value[] readers = new KeyedObjects.Value[slots.list().size()];
            for (int i = 0; i < readers.length; i++) {
                Slot slot = slots.list().get(i);
                Scalar scalar = new Scalar(slot.type(), rules.spelling());
                readers[i] = slot.optional()
                        ? (parser, context) -> Optional.ofNullable(scalar.read(parser, context))
                        : scalar;
            }
            return new Flat(new KeyedObjects(slots, readers, rules.renamed()));
        }

        @Override
        public ObjectReadContext newContext() {
            return ObjectReadContext.empty();
        }

        @Override
        public boolean keepsIds() {
            return false;
        }

        @Override
        public Object read(JsonParser parser) {
            return objects.read(parser, ObjectReadContext.empty());
        }
    }

    /** By the {@link DefaultMapper}. */
    final class Mapped implements Binding {
        private final TypeInformation<?> type;
        private final Tolerance tolerance;
        private final JsonMapper mapper;
        private final ValueDeserializer<Object> root;
        private final @Nullable KeyedObjects objects;

        Mapped(TypeInformation<?> type, ReadRules rules, Medium medium) {
            this.type = type;
            tolerance = new Tolerance(rules);
            JavaTypes types = new JavaTypes(true);
            mapper = DefaultMapper.forReading(types, rules, tolerance, medium);
            try {
                DeserializationContext context = mapper._deserializationContext();
                root = context.findRootValueDeserializer(mapper.constructType(types.of(type)));
                KeyedObjects own = root instanceof Keyed keyed ? keyed.objects(context) : null;
                objects = own == null || rules.renamed().isEmpty() ? own : own.renamed(rules.renamed());
            } catch (JacksonException e) {
                throw unfit(e);
            }
        }

        private InvalidTypesException unfit(JacksonException fault) {
            return new InvalidTypesException(type + " cannot be read: " + Mismatch.reasonOf(fault), fault);
        }

        @Override
        public @Nullable KeyedObjects objects() {
            return objects;
        }

        @Override
        public ObjectReadContext newContext() {
            return mapper._deserializationContext();
        }

        @Override
        public boolean keepsIds() {
            return tolerance.hasObjectIds();
        }

        @Override
        public @Nullable Object read(JsonParser parser) {
            var context = (DeserializationContextExt) parser.objectReadContext();
            if (context.getParser() == null) {
                context.assignParser(parser);
            }
            try {
                Object record = objects != null && parser.hasToken(JsonToken.START_OBJECT)
                        ? objects.read(parser, context)
                        : root.deserialize(parser, context);
                context.checkUnresolvedObjectId();
                return record;
            } catch (InvalidDefinitionException e) {
                throw unfit(e);
            }
        }
    }
}
