import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;

/**
 * Recognises the arithmetic of hashes and random number generators. It errs towards yes, which only
 * keeps the twin from answering an input on which that arithmetic overflows.
 */
final class WrapAround {
    private static final Pattern NAMES = Pattern.compile("(?i:hash|seed|rng|lcg|crc|checksum)|^rand|Rand");
    /** Up to here a factor is that of a formula, as in `3 * n + 1`, or the base of a numeral. */
    private static final long LARGEST_PLAIN_FACTOR = 10;

    private final SourceFile source;

    WrapAround(SourceFile source) {
        this.source = source;
    }

    /** It goes by the whole formula that the operation is part of. */
    boolean mayBeMeant(TreePath operation) {
        TreePath formula = operation;
        while (!operands(formula.getParentPath().getLeaf()).isEmpty()) formula = formula.getParentPath();
        for (Tree around : formula) {
            boolean isDeclaration = around instanceof MethodTree || around instanceof VariableTree;
            if (isDeclaration && NAMES.matcher(name(around)).find()) return true;
        }
        Tree tree = formula.getLeaf();
        return hasSign(formula, tree instanceof AssignmentTree ? name(((AssignmentTree) tree).getVariable()) : null);
    }

    /** `target` names the variable that the formula is assigned to, if there is one. */
    private boolean hasSign(TreePath path, String target) {
        Tree tree = path.getLeaf();
        List<Tree> operands = operands(tree);
        if (tree.getKind() == Tree.Kind.LEFT_SHIFT) {
            return !source.isConstant(new TreePath(path, ((BinaryTree) tree).getLeftOperand()));
        } else if (tree instanceof LiteralTree) {
            return source.textOf(tree).matches("0[xX].*");
        } else if (tree.getKind() == Tree.Kind.MULTIPLY || tree.getKind() == Tree.Kind.MULTIPLY_ASSIGNMENT) {
            for (int side = 0; side < 2; side++) {
                Long factor = value(new TreePath(path, operands.get(side)));
                boolean isLarge = factor != null && Math.abs(factor) > LARGEST_PLAIN_FACTOR;
                // As in `h = h * base + c`.
                boolean feedsItself = name(operands.get(1 - side)).equals(target) && isAdded(path);
                if (isLarge && factor % 2 != 0 || feedsItself && (isLarge || factor == null)) return true;
            }
        }
        return NAMES.matcher(name(tree)).find()
                || operands.stream().anyMatch(operand -> hasSign(new TreePath(path, operand), target));
    }

    private static boolean isAdded(TreePath path) {
        TreePath around = path.getParentPath();
        return around.getLeaf() instanceof ParenthesizedTree
                ? isAdded(around)
                : around.getLeaf().getKind() == Tree.Kind.PLUS;
    }

    /** Of a literal, or of a variable that starts as one. Otherwise null. */
    private Long value(TreePath path) {
        Tree tree = path.getLeaf();
        Element named = source.element(path);
        Tree declaration = named == null ? null : source.trees.getTree(named);
        if (declaration instanceof VariableTree) tree = ((VariableTree) declaration).getInitializer();
        Object value = tree instanceof LiteralTree ? ((LiteralTree) tree).getValue() : null;
        return value instanceof Number ? Long.valueOf(((Number) value).longValue()) : null;
    }

    /** None unless it is a sum, a product or an assignment. */
    private static List<Tree> operands(Tree tree) {
        if (tree instanceof ParenthesizedTree) {
            return Collections.singletonList(((ParenthesizedTree) tree).getExpression());
        } else if (tree instanceof AssignmentTree) {
            return Arrays.asList(((AssignmentTree) tree).getVariable(), ((AssignmentTree) tree).getExpression());
        } else if (tree instanceof CompoundAssignmentTree) {
            CompoundAssignmentTree assignment = (CompoundAssignmentTree) tree;
            return Arrays.asList(assignment.getVariable(), assignment.getExpression());
        } else if (tree.getKind().name().matches("PLUS|MINUS|MULTIPLY|REMAINDER")) {
            return Arrays.asList(((BinaryTree) tree).getLeftOperand(), ((BinaryTree) tree).getRightOperand());
        }
        return Collections.emptyList();
    }

    /** Of the variable, the array or the method. Empty for anything else. */
    private static String name(Tree tree) {
        switch (tree.getKind()) {
            case IDENTIFIER:
                return ((IdentifierTree) tree).getName().toString();
            case MEMBER_SELECT:
                return ((MemberSelectTree) tree).getIdentifier().toString();
            case VARIABLE:
                return ((VariableTree) tree).getName().toString();
            case METHOD:
                return ((MethodTree) tree).getName().toString();
            case ARRAY_ACCESS:
                return name(((ArrayAccessTree) tree).getExpression());
            case METHOD_INVOCATION:
                return name(((MethodInvocationTree) tree).getMethodSelect());
            default:
                return "";
        }
    }
}
