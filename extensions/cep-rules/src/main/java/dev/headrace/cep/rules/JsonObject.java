package dev.headrace.cep.rules;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An object in a rule's JSON, whose errors say where it is. A field that is null counts as absent. */
record JsonObject(JsonNode node, String path) {
    private static final int MAX_DEPTH = 32;
    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    JsonObject {
        if (!node.isObject()) {
            throw new BadRuleException((path.isEmpty() ? "A rule" : path) + " must be a JSON object.");
        }
    }

    static JsonObject parse(String text) {
        try {
            return new JsonObject(JSON.readTree(text), "");
        } catch (JacksonException e) {
            String where = e.getLocation() == null
                    ? ""
                    : " at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            throw new BadRuleException("The rule is not one JSON object" + where + ": " + e.getOriginalMessage());
        }
    }

    void allowOnly(String... fields) {
        for (String field : node.propertyNames()) {
            if (!List.of(fields).contains(field)) {
                throw bad(field, "is not known here. The fields are " + String.join(", ", fields));
            }
        }
    }

    boolean has(String field) {
        return node.hasNonNull(field);
    }

    boolean hasObject(String field) {
        return node.path(field).isObject();
    }

    JsonObject object(String field) {
        return new JsonObject(node.path(field), pathOf(field));
    }

    List<JsonObject> objects(String field) {
        JsonNode array = node.path(field);
        if (!array.isArray() || array.isEmpty()) {
            throw bad(field, "must be an array that is not empty");
        }
        List<JsonObject> objects = new ArrayList<>();
        for (JsonNode element : array) {
            objects.add(new JsonObject(element, pathOf(field) + "[" + objects.size() + "]"));
        }
        return objects;
    }

    String text(String field) {
        JsonNode value = node.path(field);
        if (!value.isString() || value.stringValue().isBlank()) {
            throw bad(field, "must be a string that is not empty");
        }
        return value.stringValue();
    }

    long number(String field, long least, long most) {
        JsonNode value = node.path(field);
        if (!value.isIntegralNumber()
                || !value.canConvertToLong()
                || value.longValue() < least
                || value.longValue() > most) {
            throw bad(field, "must be a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most));
        }
        return value.longValue();
    }

    boolean flag(String field) {
        if (has(field) && !node.path(field).isBoolean()) {
            throw bad(field, "must be true or false");
        }
        return has(field) && node.path(field).booleanValue();
    }

    BadRuleException bad(String field, String why) {
        return new BadRuleException(pathOf(field) + " " + why + (why.endsWith(".") ? "" : "."));
    }

    private String pathOf(String field) {
        return path.isEmpty() ? field : path + "." + field;
    }
}
