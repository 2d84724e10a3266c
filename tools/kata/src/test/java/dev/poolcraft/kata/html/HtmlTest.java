package dev.poolcraft.kata.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class HtmlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "List<List<String>> a = b >>> 2; // <script>alert(1)</script>",
                "/* one\n\ttwo */ int x = '\\u0041'; String s = \"</pre>\";",
                "String block = \"\"\"\n  <b>\n  \"\"\";",
                "int # not Java <i> \"",
                "/* never closed <i>"
            })
    void colouringKeepsEveryCharacterAsText(String code) {
        String withoutSpans = JavaCode.html(code).replaceAll("<span class=\"\\w+\">|</span>", "");

        assertThat(withoutSpans).doesNotContain("<");
        assertThat(StringEscapeUtils.unescapeHtml4(withoutSpans)).isEqualTo(code);
    }

    @Test
    void eachLineOfACommentIsColouredOnItsOwn() {
        assertThat(JavaCode.lines("/* a\r\nb */ int"))
                .containsExactly(
                        "<span class=\"comment\">/* a</span>",
                        "<span class=\"comment\">b */</span> <span class=\"keyword\">int</span>");
    }

    @Test
    void aLiteralOfAnyLengthIsOneToken() {
        String literal = "\"" + "if // \\\" ".repeat(50_000) + "\"";

        assertThat(JavaCode.html(literal + "; it's\nit's"))
                .containsOnlyOnce("<span")
                .endsWith("</span>; it&#39;s\nit&#39;s");
    }

    @Test
    void markdownKeepsHtmlAsTextAndRewritesLinks() {
        String html = new Markdown(link -> link.replace("a.md", "b"))
                .html("<img src=x>\n\n[a](a.md) [j](javascript:alert(1))\n\n| t |\n|---|\n\n```mermaid\na --> b\n```");

        assertThat(html)
                .contains("&lt;img", "href=\"b\"", "<table>", "<pre class=\"diagram\">a --&gt; b")
                .doesNotContain("javascript:");
    }

    @Test
    void aStaticPageEscapesItsTitleAndAllowsOnlyItsOwnScripts() {
        String page = new StaticPage("<b>", List.of("go()")).render("html/foot", new StaticPage(""));

        assertThat(page).contains("<title>&lt;b&gt;</title>", "<script>go()</script>", "script-src 'sha256-");
    }
}
