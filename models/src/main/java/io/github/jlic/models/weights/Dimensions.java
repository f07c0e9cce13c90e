package io.github.jlic.models.weights;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The widths and depths of a network: a JSON object of positive numbers, lists of numbers and switches. Immutable. */
public final class Dimensions {
    /** Far above any real network, and low enough that products of a few dimensions cannot overflow. */
    private static final int MAX = 8192;

    private final JsonObject json;

    private Dimensions(JsonObject json) {
        this.json = json;
    }

    /** Parses text such as <code>{"state": 128, "groups": [8, 16]}</code>. */
    public static Dimensions parse(String text) {
        try {
            return new Dimensions(JsonParser.parseString(text).getAsJsonObject());
        } catch (JsonParseException | IllegalStateException e) {
            throw new WeightsException("the shape is not a JSON object: " + text);
        }
    }

    /** One width. */
    public int get(String name) {
        return number(name, json.get(name), 1);
    }

    /** A switch, which is off if it is absent. */
    public boolean isOn(String name) {
        if (!json.has(name)) {
            return false;
        }
        if (json.get(name) instanceof JsonPrimitive value && value.isBoolean()) {
            return value.getAsBoolean();
        }
        throw new WeightsException("the shape's \"" + name + "\" must be true or false");
    }

    /** A list of widths or counts. */
    public int[] list(String name) {
        if (!(json.get(name) instanceof JsonArray values) || values.isEmpty()) {
            throw new WeightsException("the shape lacks the list \"" + name + "\"");
        }
        return values.asList().stream().mapToInt(v -> number(name, v, 0)).toArray();
    }

    /** A list of a known length. */
    public int[] list(String name, int length) {
        int[] values = list(name);
        if (values.length != length) {
            throw new WeightsException("the shape's \"" + name + "\" must have " + length + " numbers");
        }
        return values;
    }

    /** These dimensions with some of them changed. */
    public Dimensions with(Dimensions changes) {
        return with(changes, this);
    }

    /** The same, where a change may be to any dimension that {@code known} has. */
    public Dimensions with(Dimensions changes, Dimensions known) {
        JsonObject merged = json.deepCopy();
        for (Map.Entry<String, JsonElement> change : changes.json.entrySet()) {
            if (!known.json.has(change.getKey())) {
                throw new WeightsException(
                        "the shape has no \"" + change.getKey() + "\"; it has " + known.json.keySet());
            }
            merged.add(change.getKey(), change.getValue());
        }
        return new Dimensions(merged);
    }

    private static int number(String name, JsonElement value, int least) {
        if (value != null
                && value.isJsonPrimitive()
                && value.getAsJsonPrimitive().isNumber()) {
            double number = value.getAsDouble();
            if (number >= least && number <= MAX && number == Math.rint(number)) {
                return (int) number;
            }
        }
        throw new WeightsException("the shape's \"" + name + "\" must be a whole number from " + least + " to " + MAX);
    }

    /** The same text for any spelling of the dimensions that {@code counts} names: sorted, and without switches that are off. */
    public String canonical(Predicate<String> counts) {
        return json.keySet().stream()
                .filter(counts)
                .filter(name -> !json.get(name).equals(new JsonPrimitive(false)))
                .sorted()
                .map(name -> name + "=" + json.get(name).toString().replaceAll("\\.0+\\b", ""))
                .collect(Collectors.joining(";"));
    }

    /** The JSON text. */
    @Override
    public String toString() {
        return json.toString();
    }
}
