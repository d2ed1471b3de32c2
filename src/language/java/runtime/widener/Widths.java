import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Which int expressions become long, and what the place of each can take. */
final class Widths {
    enum Demand { LONG, OBJECT, INT }

    /** Library methods that have a namesake for longs with the same meaning. */
    private static final Pattern TAKES_LONG = Pattern.compile(
            "java\\.lang\\.Math\\.(abs|max|min|floorMod|floorDiv)\\(.*"
            + "|java\\.io\\.Print(Stream|Writer)\\.print(ln)?\\(int\\)"
            + "|java\\.lang\\.String(Builder\\.append|Buffer\\.append|\\.valueOf)\\(int\\)");
    /** Those whose namesake is in the class Long. */
    private static final Pattern IS_IN_LONG = Pattern.compile(
            "java\\.lang\\.Integer\\.(toString\\(int\\)|(max|min|compare)\\(int,int\\))");

    private final SourceFile source;
    private final Declarations declarations;

    Widths(SourceFile source, Declarations declarations) {
        this.source = source;
        this.declarations = declarations;
    }

    /** Whether it is an int in the original, and may be a long when rewritten. */
    boolean isWidened(TreePath path) {
        Tree tree = path.getLeaf();
        if (source.kind(path) != TypeKind.INT) {
            return false;
        } else if (tree instanceof CompoundAssignmentTree) {
            return isWidened(path, ((CompoundAssignmentTree) tree).getVariable());
        } else if (isBitwise(tree)) {
            return false;
        } else if (tree instanceof UnaryTree) {
            return isWidened(path, ((UnaryTree) tree).getExpression());
        } else if (tree instanceof BinaryTree) {
            return !source.isConstant(path);
        }
        switch (tree.getKind()) {
            case ARRAY_ACCESS:
                return true;
            case IDENTIFIER:
            case MEMBER_SELECT:
                return declarations.isWidened(source.element(path));
            case METHOD_INVOCATION:
                return declarations.isWidened(source.element(path)) || takesLong(source.element(path));
            case PARENTHESIZED:
                return isWidened(path, ((ParenthesizedTree) tree).getExpression());
            case ASSIGNMENT:
                return isWidened(path, ((AssignmentTree) tree).getVariable());
            case CONDITIONAL_EXPRESSION:
                ConditionalExpressionTree choice = (ConditionalExpressionTree) tree;
                return isWidened(path, choice.getTrueExpression()) || isWidened(path, choice.getFalseExpression());
            default:
                return false;
        }
    }

    boolean isWidened(TreePath parent, Tree child) {
        return isWidened(new TreePath(parent, child));
    }

    /** Any place that is not known to take more gets an int, as it does in the original. */
    Demand demand(TreePath path) {
        TreePath around = path.getParentPath();
        Tree tree = path.getLeaf();
        Tree parent = around.getLeaf();
        if (parent instanceof CompoundAssignmentTree) {
            Tree target = ((CompoundAssignmentTree) parent).getVariable();
            return longIf(tree == target || !isBitwise(parent) && holdsLong(around, target));
        } else if (parent instanceof UnaryTree || parent instanceof BinaryTree) {
            return longIf(!isBitwise(parent) && !isSignTest(parent));
        }
        switch (parent.getKind()) {
            case PARENTHESIZED:
                return demand(around);
            case EXPRESSION_STATEMENT:
                return Demand.LONG;
            case VARIABLE:
                Element variable = source.element(around);
                return longIf(declarations.isWidened(variable) || isRoomy(variable.asType()));
            case ASSIGNMENT:
                return longIf(holdsLong(around, ((AssignmentTree) parent).getVariable()));
            case TYPE_CAST:
                return longIf(isRoomy(source.type(around)));
            case CONDITIONAL_EXPRESSION:
                return source.kind(around) == TypeKind.INT ? Demand.LONG : demand(source.type(around));
            case NEW_ARRAY:
                boolean isLength = ((NewArrayTree) parent).getDimensions().contains(tree);
                return isLength ? Demand.INT : demandOfElements(source.type(around));
            case RETURN:
            case LAMBDA_EXPRESSION:
                return demandOfResult(around);
            case METHOD_INVOCATION:
                return demandOfArgument(around, ((MethodInvocationTree) parent).getArguments().indexOf(tree));
            case NEW_CLASS:
                return demandOfArgument(around, ((NewClassTree) parent).getArguments().indexOf(tree));
            default:
                return Demand.INT;
        }
    }

    private Demand demandOfResult(TreePath path) {
        while (!(path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof LambdaExpressionTree)) {
            path = path.getParentPath();
        }
        ExecutableElement method = path.getLeaf() instanceof MethodTree
                ? (ExecutableElement) source.element(path)
                : declarations.abstractMethod(source.type(path));
        return longIf(method != null && (declarations.isWidened(method) || isRoomy(method.getReturnType())
                || method.getReturnType().getKind() == TypeKind.VOID));
    }

    private Demand demandOfArgument(TreePath call, int index) {
        ExecutableElement method = (ExecutableElement) source.element(call);
        List<? extends VariableElement> parameters = method.getParameters();
        if (method.isVarArgs() && index >= parameters.size() - 1) {
            TypeMirror rest = parameters.get(parameters.size() - 1).asType();
            return isInts(rest) && !declarations.isOfTheProgram(method) ? Demand.INT : demandOfElements(rest);
        }
        VariableElement parameter = parameters.get(index);
        return declarations.isWidened(parameter) || takesLong(method) ? Demand.LONG : demand(parameter.asType());
    }

    private static Demand demandOfElements(TypeMirror array) {
        return isInts(array) ? Demand.LONG : demand(((ArrayType) array).getComponentType());
    }

    private static Demand demand(TypeMirror type) {
        return type.toString().equals("java.lang.Object") ? Demand.OBJECT : longIf(isRoomy(type));
    }

    private static Demand longIf(boolean condition) {
        return condition ? Demand.LONG : Demand.INT;
    }

    private boolean holdsLong(TreePath parent, Tree target) {
        TypeMirror type = source.type(new TreePath(parent, target));
        return isWidened(parent, target) || isRoomy(type) || type.toString().equals("java.lang.String");
    }

    /** `sum < 0` is how a program looks for an overflow that it expects. */
    private boolean isSignTest(Tree tree) {
        return (tree.getKind() == Tree.Kind.LESS_THAN || tree.getKind() == Tree.Kind.LESS_THAN_EQUAL)
                && source.textOf(((BinaryTree) tree).getRightOperand()).equals("0");
    }

    private static boolean isRoomy(TypeMirror type) {
        return type.getKind() == TypeKind.LONG || type.getKind() == TypeKind.FLOAT || type.getKind() == TypeKind.DOUBLE;
    }

    private static boolean takesLong(Element method) {
        return TAKES_LONG.matcher(signature(method)).matches() || isInLong(method);
    }

    static boolean isInLong(Element method) {
        return IS_IN_LONG.matcher(signature(method)).matches();
    }

    /** Such as `java.lang.Math.max(int,int)`. */
    static String signature(Element method) {
        return method.getEnclosingElement() + "." + method;
    }

    static boolean isInts(TypeMirror type) {
        return type.getKind() == TypeKind.ARRAY && ((ArrayType) type).getComponentType().getKind() == TypeKind.INT;
    }

    static boolean isBitwise(Tree tree) {
        return tree.getKind().name().matches("(AND|OR|XOR|.*_SHIFT)(_ASSIGNMENT)?|BITWISE_COMPLEMENT");
    }
}
