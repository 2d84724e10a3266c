package dev.poolcraft.kata.syntax;

import com.github.javaparser.GeneratedJavaParserConstants;
import com.github.javaparser.GeneratedJavaParserTokenManager;
import com.github.javaparser.Providers;
import com.github.javaparser.Range;
import com.github.javaparser.SimpleCharStream;
import com.github.javaparser.Token;
import com.github.javaparser.TokenMgrException;
import dev.poolcraft.kata.course.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A piece of Java without its white space and comments. It need not parse. */
public record Tokens(List<String> words, List<Span> spans) {

    public static Tokens of(String code) {
        var lexer = new GeneratedJavaParserTokenManager(new SimpleCharStream(Providers.provider(code)));
        LineIndex lines = new LineIndex(code);
        List<String> words = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        try {
            for (Token token = lexer.getNextToken();
                    token.kind != GeneratedJavaParserConstants.EOF;
                    token = lexer.getNextToken()) {
                Span span = lines.span(Range.range(token.beginLine, token.beginColumn, token.endLine, token.endColumn));
                // The lexer hands out >> as one > after another, the first of which claims them all.
                if (token.kind == GeneratedJavaParserConstants.GT) {
                    span = new Span(span.start(), span.start() + 1);
                }
                words.add(span.of(code));
                spans.add(span);
            }
        } catch (TokenMgrException e) {
            throw new UserError("'" + code.strip() + "' is not made of Java tokens: " + e.getMessage(), e);
        }
        return new Tokens(words, spans);
    }

    public static boolean same(String code, String otherCode) {
        return of(code).words.equals(of(otherCode).words);
    }

    public List<Span> occurrencesOf(Tokens wanted) {
        int length = wanted.words.size();
        return IntStream.rangeClosed(0, words.size() - length)
                .filter(first ->
                        length > 0 && words.subList(first, first + length).equals(wanted.words))
                .mapToObj(first -> new Span(
                        spans.get(first).start(), spans.get(first + length - 1).end()))
                .toList();
    }
}
