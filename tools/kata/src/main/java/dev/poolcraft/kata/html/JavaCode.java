package dev.poolcraft.kata.html;

import com.samskivert.mustache.Escapers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Colours Java source. It need not parse, and whatever it holds stays text. */
public final class JavaCode {

    /** Every character belongs to some match. The loops are possessive, so a long literal cannot overflow the stack. */
    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "(?<comment>//[^\\n]*|/\\*.*?\\*/)",
                    "(?<literal>\"\"\".*?\"\"\"|(?<quote>[\"'])(?:\\\\.|(?!\\k<quote>|\\n).)*+\\k<quote>|\\d[\\w.]*)",
                    "\\p{javaJavaIdentifierPart}+|."),
            Pattern.DOTALL);

    private JavaCode() {}

    public static String html(String code) {
        StringBuilder html = new StringBuilder();
        Matcher token = TOKEN.matcher(code.lines().collect(Collectors.joining("\n")));
        while (token.find()) {
            String text = Escapers.HTML.escape(token.group());
            String style = styleOf(token);
            String open = "<span class=\"" + style + "\">";
            html.append(style.isEmpty() ? text : open + text.replace("\n", "</span>\n" + open) + "</span>");
        }
        return html.toString();
    }

    /** The HTML of each line. No element spans two lines. */
    public static List<String> lines(String code) {
        return List.of(html(code).split("\n", -1));
    }

    private static String styleOf(Matcher token) {
        if (token.group("comment") != null) {
            return "comment";
        }
        if (token.group("literal") != null) {
            return "literal";
        }
        return SourceVersion.isKeyword(token.group()) ? "keyword" : "";
    }
}
