package dev.poolcraft.kata.source;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.BlockStmt;

/** The comments inside methods and constructors, as opposed to the Javadoc and notes between them. */
public final class BodyComments {
    private BodyComments() {}

    /** The file without them, and without the lines that they had to themselves. */
    public static SourceFile removeFrom(SourceFile source) {
        JavaFile file = source.parse();
        Splices splices = file.splices();
        for (BlockStmt body : file.unit().findAll(BlockStmt.class, BodyComments::isOutermost)) {
            int endOfPrevious = 0;
            for (JavaToken token : body.getTokenRange().orElseThrow()) {
                if (token.getCategory().isComment()) {
                    splices.replace(new Span(endOfPrevious, file.span(token).end()), " ");
                }
                if (!token.getCategory().isWhitespace()) {
                    endOfPrevious = file.span(token).end();
                }
            }
        }
        return source.withText(splices.result());
    }

    private static boolean isOutermost(BlockStmt block) {
        return block.stream(Node.TreeTraversal.PARENTS).noneMatch(BlockStmt.class::isInstance);
    }
}
