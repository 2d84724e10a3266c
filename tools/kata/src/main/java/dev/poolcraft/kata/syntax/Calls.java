package dev.poolcraft.kata.syntax;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the uses of a private method, all of which are in its own file. With no type checker it goes by name, number
 * of arguments and the declared type of the receiver, and when in doubt counts a call as a use.
 */
public final class Calls {
    private Calls() {}

    /** Where the method's name stands in each call or method reference. */
    public static List<Span> to(Member method) {
        JavaFile file = method.file();
        List<Span> uses = new ArrayList<>();
        for (MethodCallExpr call : file.unit().findAll(MethodCallExpr.class)) {
            if (call.getNameAsString().equals(method.name())
                    && accepts(method, call.getArguments().size())
                    && call.getScope()
                            .map(receiver -> mayBeOwnType(file, receiver))
                            .orElse(true)) {
                uses.add(file.span(call.getName()));
            }
        }
        for (MethodReferenceExpr reference : file.unit().findAll(MethodReferenceExpr.class)) {
            if (reference.getIdentifier().equals(method.name()) && mayBeOwnType(file, reference.getScope())) {
                uses.add(file.span(reference.getTokenRange().orElseThrow().getEnd()));
            }
        }
        return uses;
    }

    private static boolean accepts(Member method, int arguments) {
        List<String> parameters = method.parameterTypes();
        boolean variable = parameters.stream().anyMatch(type -> type.endsWith("..."));
        return variable ? arguments >= parameters.size() - 1 : arguments == parameters.size();
    }

    private static boolean mayBeOwnType(JavaFile file, Expression receiver) {
        Node named = receiver.isTypeExpr() ? receiver.asTypeExpr().getType() : receiver;
        if (!(named instanceof NodeWithSimpleName<?> withName) || receiver.isMethodCallExpr()) {
            return !receiver.isSuperExpr();
        }
        String name = withName.getNameAsString();
        List<Type> declared = typesOfVariablesCalled(name, file);
        if (declared.isEmpty()) {
            return declaresType(file, name) || !Character.isUpperCase(name.charAt(0));
        }
        return declared.stream()
                .anyMatch(type -> !(type instanceof ClassOrInterfaceType known)
                        || known.getNameAsString().equals("var")
                        || declaresType(file, known.getNameAsString()));
    }

    private static List<Type> typesOfVariablesCalled(String name, JavaFile file) {
        List<Type> types = new ArrayList<>();
        file.unit().walk(node -> {
            if (node instanceof VariableDeclarator variable
                    && variable.getNameAsString().equals(name)) {
                types.add(variable.getType());
            } else if (node instanceof Parameter parameter
                    && parameter.getNameAsString().equals(name)) {
                types.add(parameter.getType());
            }
        });
        return types;
    }

    private static boolean declaresType(JavaFile file, String simpleName) {
        return file.members().stream()
                .anyMatch(member -> member.isType() && member.name().equals(simpleName));
    }
}
