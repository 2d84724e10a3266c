package dev.poolcraft.kata.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class MergeTest {
    private static final String BASE = """
            package a;

            import java.util.List;
            import java.util.Set;

            /** Old. */
            class A {
                private int size;
                private Set<String> seen;

                /** Given. */
                int given() {
                    return first() + seen.size();
                }

                private int first() {
                    return second();
                }

                private int second() {
                    return 2;
                }

                /** Write this. */
                List<String> gap(int n) {
                    throw open();
                }
            }
            """;
    private static final String THEIRS = """
            package a;

            import java.util.List;
            import java.util.Map;
            import tools.Guarded;

            /** New. */
            final class A {
                @Guarded
                private int size;

                private Map<String, String> byName;

                /** Given, and mended. */
                int given() {
                    return byName.size();
                }

                /** Write this well. */
                @Guarded
                List<String> gap(int n) {
                    throw open();
                }
            }
            """;

    private static UnaryOperator<String> answering(String body) {
        return text -> text.replace("throw open();", body);
    }

    private static Merge.Result merge(UnaryOperator<String> work) {
        return Merge.of("A.java", BASE, work.apply(BASE), THEIRS);
    }

    @Test
    void theCoursesChangesArriveAroundAnAnswerHoweverTheFileIsSaved() {
        UnaryOperator<String> answer = answering("return   List.of( ); // Mine.");
        List<UnaryOperator<String>> savings = List.of(
                text -> text,
                text -> text.replace("\n", "\r\n"),
                text -> text.replace("    ", "\t"),
                text -> "\uFEFF" + text);
        for (UnaryOperator<String> saving : savings) {
            Merge.Result result = merge(text -> saving.apply(answer.apply(text)));

            assertThat(result).isEqualTo(new Merge.Result(saving.apply(answer.apply(THEIRS)), List.of()));
        }
    }

    @Test
    void whatTheCourseDroppedStaysIfTheAnswerNeedsIt() {
        assertThat(merge(answering("return List.of(seen + \"\" + first());")).text())
                .contains("import java.util.Set;", "Set<String> seen;", "int first()", "int second()");
    }

    @Test
    void whatTheLearnerChangedInGivenCodeStaysAndIsReported() {
        Merge.Result result = merge(text -> text.replace("first() + seen", "1 + seen")
                .replace("/** Write this. */", "// My note.")
                .replace("return 2;", "return 2; // Why?")
                .replace("private int size;", "private int size;\n    int mine;"));

        assertThat(result.text())
                .contains("1 + seen", "/** Given, and mended. */", "// My note.", "// Why?", "int mine;");
        assertThat(result.kept()).containsExactly("A#given()");
    }

    @Test
    void anImportFollowsAClassThatHasMoved() {
        UnaryOperator<String> answer = answering("return List.of();");
        String moved = BASE.replace("java.util.List", "a.b.List");

        assertThat(Merge.of("A.java", BASE, answer.apply(BASE), moved).text()).isEqualTo(answer.apply(moved));
    }

    @Test
    void aHeaderIsNotTakenIfTheAnswerNamesItsParametersOtherwise() {
        Merge.Result result =
                merge(text -> answering("return of(count);").apply(text).replace("int n", "int count"));

        assertThat(result.text()).contains("gap(int count)", "of(count)");
    }

    @Test
    void aFileThatDoesNotParseIsRefusedOnlyIfItHasToChange() {
        String broken = answering("return").apply(BASE);

        assertThat(Merge.of("A.java", BASE, broken, BASE).text()).isEqualTo(broken);
        assertThatThrownBy(() -> Merge.of("A.java", BASE, broken, THEIRS))
                .hasMessageContaining("A.java:26 does not parse");
    }
}
