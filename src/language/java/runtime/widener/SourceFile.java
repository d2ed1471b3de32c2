import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** One file, with what the compiler knows of its trees. */
final class SourceFile {
    final Trees trees;
    final CompilationUnitTree unit;
    final String name;
    final String text;

    SourceFile(JavacTask task, CompilationUnitTree unit) throws IOException {
        this.trees = Trees.instance(task);
        this.unit = unit;
        this.name = unit.getSourceFile().getName();
        this.text = unit.getSourceFile().getCharContent(true).toString();
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    /** Negative for a tree that the compiler has made up. */
    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    /** Empty for a tree that the compiler has made up. */
    String textOf(Tree tree) {
        return tree == null || start(tree) < 0 || end(tree) < start(tree) ? "" : text.substring(start(tree), end(tree));
    }

    /** The file and the line of an offset, as a string literal. */
    String site(int offset) {
        String escaped = name.replace("\\", "\\\\").replace("\"", "\\\"");
        return "\"" + escaped + ":" + unit.getLineMap().getLineNumber(offset) + "\"";
    }

    Element element(TreePath path) {
        return trees.getElement(path);
    }

    TypeMirror type(TreePath path) {
        return trees.getTypeMirror(path);
    }

    TypeKind kind(TreePath path) {
        TypeMirror type = type(path);
        return type == null ? TypeKind.NONE : type.getKind();
    }

    /** Whether the language counts it as a constant expression, as a `case` label must be. */
    boolean isConstant(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof ParenthesizedTree) {
            return areConstant(path, ((ParenthesizedTree) tree).getExpression());
        } else if (tree instanceof UnaryTree) {
            return areConstant(path, ((UnaryTree) tree).getExpression());
        } else if (tree instanceof TypeCastTree) {
            return kind(path).isPrimitive() && areConstant(path, ((TypeCastTree) tree).getExpression());
        } else if (tree instanceof BinaryTree) {
            return areConstant(path, ((BinaryTree) tree).getRightOperand(), ((BinaryTree) tree).getLeftOperand());
        } else if (tree instanceof ConditionalExpressionTree) {
            ConditionalExpressionTree choice = (ConditionalExpressionTree) tree;
            return areConstant(path, choice.getCondition(), choice.getTrueExpression(), choice.getFalseExpression());
        }
        Element named = element(path);
        return tree instanceof LiteralTree
                || named instanceof VariableElement && ((VariableElement) named).getConstantValue() != null;
    }

    private boolean areConstant(TreePath parent, Tree... children) {
        for (Tree child : children) {
            if (!isConstant(new TreePath(parent, child))) return false;
        }
        return true;
    }
}
