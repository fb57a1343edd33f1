package dev.headrace.formats.json;

import dev.headrace.formats.values.ReadRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.CreatorProperty;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.bean.BeanDeserializer;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.impl.MethodProperty;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/** Has the keys of a bean matched by {@link KeyedObjects}, if each of its values has a key of its own. */
final class KeyedBean extends DelegatingDeserializer implements Keyed {
    private final BeanDescription description;
    private final ReadRules rules;
    // Made at the first use, when Jackson has resolved the properties. Threads may race to make it.
    private @Nullable KeyedObjects objects;
    private volatile boolean made;

    KeyedBean(ValueDeserializer<?> standard, BeanDescription description, ReadRules rules) {
        super(standard);
        this.description = description;
        this.rules = rules;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
        return new KeyedBean(standard, description, rules);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) {
        KeyedObjects keyed = objects(context);
        return keyed == null || (parser.currentToken().isScalarValue() && takesScalars())
                ? _delegatee.deserialize(parser, context)
                : keyed.read(parser, context);
    }

    static KeyedObjects.Value readerOf(SettableBeanProperty property) {
        Object reader = property.getValueDeserializer();
        // Two calls fewer for most values.
        if (reader instanceof TolerantValue value
                && !value.jacksonFirst
                && reader.equals(property.getNullValueProvider())
                && !property.hasValueTypeDeserializer()) {
            return value.scalar;
        }
        return (parser, context) -> property.deserialize(parser, (DeserializationContext) context);
    }

    boolean takesScalars() {
        var maker = ((BeanDeserializerBase) _delegatee).getValueInstantiator();
        return maker.canCreateUsingDelegate()
                || maker.canCreateFromString()
                || maker.canCreateFromInt()
                || maker.canCreateFromLong()
                || maker.canCreateFromDouble()
                || maker.canCreateFromBigDecimal()
                || maker.canCreateFromBigInteger()
                || maker.canCreateFromBoolean();
    }

    @Override
    public @Nullable KeyedObjects objects(DeserializationContext context) {
        if (!made) {
            objects = _delegatee.getClass() == BeanDeserializer.class
                    ? new Resolved((BeanDeserializer) _delegatee).keyed(context)
                    : null;
            made = true;
        }
        return objects;
    }

    /** A copy, since only a subclass may see what Jackson has made of the annotations. */
    private final class Resolved extends BeanDeserializer {
        Resolved(BeanDeserializer bean) {
            super(bean);
        }

        @Nullable
        KeyedObjects keyed(DeserializationContext context) {
            List<SettableBeanProperty> all = new ArrayList<>();
            if (_propertyBasedCreator != null) {
                // It lists a property once for each alias.
                _propertyBasedCreator.properties().stream()
                        .distinct()
                        .sorted(Comparator.comparingInt(SettableBeanProperty::getCreatorIndex))
                        .forEach(all::add);
            }
            properties().forEachRemaining(property -> {
                if (!property.isCreatorProperty()) {
                    all.add(property);
                }
            });
            all.removeIf(property -> property.isIgnorable() || isLeftOut(property.getName()));
            boolean plain = _anySetter == null
                    && _injectables == null
                    && _objectIdReader == null
                    && _unwrappedPropertyHandler == null
                    && _externalTypeIdHandler == null
                    && _backRefs == null
                    && !_valueInstantiator.canCreateUsingDelegate()
                    && !_valueInstantiator.canCreateUsingArrayDelegate()
                    && (_propertyBasedCreator != null || _valueInstantiator.canCreateUsingDefault())
                    && all.stream().allMatch(Resolved::isPlain);
            if (!plain) {
                return null;
            }
            var slots = new BeanSlots(all, _valueInstantiator, description, rules.allowsMissing(), context);
            var readers = all.stream().map(KeyedBean::readerOf);
            return new KeyedObjects(slots, readers.toArray(KeyedObjects.Value[]::new), Map.of());
        }

        private boolean isLeftOut(String name) {
            return (_ignorableProps != null && _ignorableProps.contains(name))
                    || (_includableProps != null && !_includableProps.contains(name));
        }

        private static boolean isPlain(SettableBeanProperty property) {
            return (property instanceof MethodProperty || property instanceof CreatorProperty)
                    && property.getInjectionDefinition() == null;
        }
    }
}
