package dev.headrace.datastream.config;

import java.util.List;
import java.util.stream.Collectors;

/** Values of another type, in a row. */
record ListType<E>(ValueType<E> elements) implements ValueType<List<E>> {
    @Override
    public List<E> parse(String text) {
        String list = text.strip();
        List<String> items = list.startsWith("[") && list.endsWith("]")
                ? Items.split(list.substring(1, list.length() - 1), ',')
                : Items.split(list, ';');
        return items.stream().map(item -> elements.parse(Items.unquote(item))).toList();
    }

    @Override
    public String format(List<E> values) {
        return values.stream()
                .map(value -> Items.quote(elements.format(value)))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
