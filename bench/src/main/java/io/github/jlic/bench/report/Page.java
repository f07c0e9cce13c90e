package io.github.jlic.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** The page, with its style, scripts, data and crops in one file. Users' text enters it only as JSON. */
final class Page {
    private static final String RESOURCES = "io/github/jlic/bench/report/";
    private static final String CHART_LIBRARY = "META-INF/resources/webjars/chart.js/4.5.1/dist/chart.umd.js";
    private static final Pattern SLOT = Pattern.compile("/\\*\\{(\\w+)}\\*/");

    private Page() {}

    static String html(Report report) throws IOException {
        Map<String, String> parts = Map.of(
                "style", resource(RESOURCES + "page.css"),
                "library", resource(CHART_LIBRARY).replace("//# sourceMappingURL=chart.umd.js.map", ""),
                // Gson escapes < and >, so no text can end the element that holds it.
                "data", new Gson().toJson(PageData.of(report)),
                "charts", resource(RESOURCES + "charts.js"),
                "crops", resource(RESOURCES + "crops.js"),
                "page", resource(RESOURCES + "page.js"));
        return SLOT.matcher(resource(RESOURCES + "page.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(parts.get(slot.group(1))));
    }

    private static String resource(String name) throws IOException {
        return IOUtils.resourceToString(name, UTF_8, Page.class.getClassLoader());
    }
}
