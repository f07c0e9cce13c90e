package io.github.jlic.entropy.compressai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Rans64Test {
    private static final Gson GSON = new Gson();
    private static final List<Cdf> TABLES =
            List.of(Cdf.of(-2, new float[] {.1f, .2f, .4f, .2f, .1f, 0}), Cdf.of(7, new float[] {.9f, .1f}));

    @Test
    void quantisesProbabilitiesAsCompressAiDoes() throws IOException {
        JsonArray examples = reference("pmf_to_cdf.json").getAsJsonArray();
        assertThat(examples).hasSizeGreaterThan(30);
        for (JsonElement element : examples) {
            JsonObject example = element.getAsJsonObject();
            float[] pmf = GSON.fromJson(example.get("pmf"), float[].class);
            int precision = example.get("precision").getAsInt();
            if (example.has("error")) {
                assertThatThrownBy(() -> Cdf.quantise(pmf, precision)).isInstanceOf(IllegalArgumentException.class);
            } else {
                assertThat(Cdf.quantise(pmf, precision))
                        .as(example.get("name").getAsString())
                        .isEqualTo(ints(example, "cdf"));
            }
        }
    }

    @Test
    void writesAndReadsCompressAisStreams() throws IOException {
        JsonObject gaussian = reference("gaussian_table.json").getAsJsonObject();
        JsonArray examples = reference("streams.json").getAsJsonArray();
        assertThat(examples).hasSizeGreaterThan(15);
        for (JsonElement element : examples) {
            JsonObject example = element.getAsJsonObject();
            List<Cdf> tables = tables(example.has("table") ? gaussian : example);
            byte[] stream = HexFormat.of().parseHex(example.get("bytes_hex").getAsString());
            assertThat(Rans64Encoder.encode(tables, ints(example, "indexes"), ints(example, "symbols")))
                    .as(example.get("name").getAsString())
                    .isEqualTo(stream);
            assertThat(decode(stream, tables, ints(example, "indexes"))).isEqualTo(ints(example, "symbols"));
        }
    }

    @Test
    void codesAnyInt() {
        int[] symbols = {Integer.MIN_VALUE, Integer.MAX_VALUE, -3, 3, 0, 8, Integer.MIN_VALUE, Integer.MAX_VALUE};
        int[] indexes = {0, 0, 0, 0, 0, 1, 1, 1};
        assertThat(decode(Rans64Encoder.encode(TABLES, indexes, symbols), TABLES, indexes))
                .isEqualTo(symbols);
    }

    @Test
    void noticesAWrongTableAndAWrongLength() {
        Random random = new Random(1);
        int[] symbols = random.ints(500, -2, 3).toArray();
        byte[] stream = Rans64Encoder.encode(TABLES, new int[symbols.length], symbols);
        for (int wrong = 0; wrong < symbols.length; wrong++) {
            int[] indexes = new int[symbols.length];
            indexes[wrong] = 1;
            assertThatThrownBy(() -> decode(stream, TABLES, indexes)).isInstanceOf(CorruptStreamException.class);
        }
        for (int length : new int[] {0, 7, stream.length - 4, stream.length - 1, stream.length + 4}) {
            assertThatThrownBy(() -> decode(Arrays.copyOf(stream, length), TABLES, new int[symbols.length]))
                    .isInstanceOf(CorruptStreamException.class);
        }
    }

    private static int[] decode(byte[] stream, List<Cdf> tables, int[] indexes) {
        Rans64Decoder decoder = new Rans64Decoder(stream);
        int[] symbols = decoder.decode(tables, indexes);
        decoder.finish();
        return symbols;
    }

    private static List<Cdf> tables(JsonObject json) {
        int[][] rows = GSON.fromJson(json.get("cdfs"), int[][].class);
        int[] lengths = ints(json, "cdf_lengths");
        int[] offsets = ints(json, "offsets");
        return IntStream.range(0, rows.length)
                .mapToObj(row -> new Cdf(offsets[row], Arrays.copyOf(rows[row], lengths[row])))
                .toList();
    }

    private static int[] ints(JsonObject json, String name) {
        return GSON.fromJson(json.get(name), int[].class);
    }

    private static JsonElement reference(String file) throws IOException {
        return JsonParser.parseString(Files.readString(SharedData.path("reference/rans/" + file)));
    }
}
