import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** Makes the edits of one file. It visits the trees in the order of the text, as Edits needs. */
final class Rewriter extends TreePathScanner<Void, Void> {
    private static final String RUNTIME = "judge_checks.Arithmetic.";
    /** Library methods that only read an array of ints, and that do something else for longs. */
    private static final Pattern READS_INTS = Pattern.compile(
            "java\\.util\\.(Arrays\\.(stream|hashCode)|stream\\.IntStream\\.of)\\(int(\\[|\\.).*");
    /** A call, an assignment, a step, a comment or a line end. */
    private static final Pattern UNSAFE_TO_REPEAT = Pattern.compile("[\\w$]\\s*\\(|=|\\+\\+|--|/[/*]|\n");

    private final SourceFile source;
    private final Declarations declarations;
    private final Widths widths;
    private final WrapAround wrapAround;
    private final Edits edits;
    /** The offsets of the types that have been replaced, since `int a, b` has one for two. */
    private final Set<Integer> replacedTypes = new HashSet<>();

    Rewriter(SourceFile source, Declarations declarations) {
        this.source = source;
        this.declarations = declarations;
        widths = new Widths(source, declarations);
        wrapAround = new WrapAround(source);
        edits = new Edits(source.text);
    }

    String rewrite() {
        scan(new TreePath(source.unit), null);
        return edits.apply(0, 0, source.text.length());
    }

    /** Converts an expression to what its place needs. Parentheses may be those of a `switch`. */
    @Override
    public Void scan(Tree tree, Void unused) {
        Runnable inside = () -> super.scan(tree, unused);
        if (tree instanceof ExpressionTree && !(tree instanceof ParenthesizedTree)) {
            TreePath path = new TreePath(getCurrentPath(), tree);
            Widths.Demand demand = widths.isWidened(path) ? widths.demand(path) : Widths.Demand.LONG;
            if (demand == Widths.Demand.INT || isReadAsInts(path)) {
                inside = through("narrow", tree, inside);
            } else if (demand == Widths.Demand.OBJECT) {
                inside = between(RUNTIME + "box(", tree, ")", inside);
            }
        }
        inside.run();
        return null;
    }

    @Override
    public Void visitAnnotation(AnnotationTree tree, Void unused) {
        return null;
    }

    @Override
    public Void visitPrimitiveType(PrimitiveTypeTree tree, Void unused) {
        TreePath around = getCurrentPath().getParentPath();
        Tree.Kind parent = around.getLeaf().getKind();
        boolean isWidened = parent == Tree.Kind.VARIABLE || parent == Tree.Kind.METHOD
                ? declarations.isWidened(source.element(around))
                : parent == Tree.Kind.ARRAY_TYPE || parent == Tree.Kind.NEW_ARRAY;
        if (isWidened && source.textOf(tree).equals("int") && replacedTypes.add(source.start(tree))) {
            if (declarations.declaresConstant(source, tree)) {
                throw new UnsupportedOperationException("an array is declared together with a constant");
            }
            edits.replace(source.start(tree), source.end(tree), "long");
        }
        return null;
    }

    @Override
    public Void visitVariable(VariableTree tree, Void unused) {
        Tree value = tree.getInitializer();
        boolean isInferred = value != null && !source.textOf(tree.getType()).equals("int");
        if (isInferred && declarations.isWidened(source.element(getCurrentPath()))) {
            between("(long) (", value, ")", () -> scan(value, unused)).run();
            return null;
        }
        return super.visitVariable(tree, unused);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        String suffix = declarations.suffix(source.element(getCurrentPath()));
        if (!suffix.isEmpty()) {
            String name = tree.getName().toString();
            edits.insert(source.text.indexOf(name, source.end(tree.getReturnType())) + name.length(), suffix);
        }
        return super.visitMethod(tree, unused);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
        ExecutableElement method = (ExecutableElement) source.element(getCurrentPath());
        Tree callee = tree.getMethodSelect();
        Runnable call = () -> {
            if (Widths.isInLong(method)) {
                edits.replace(source.start(callee), source.end(callee), "java.lang.Long." + method.getSimpleName());
            } else {
                scan(tree.getTypeArguments(), unused);
                scan(callee, unused);
            }
            String suffix = declarations.suffix(method);
            if (!suffix.isEmpty()) edits.insert(source.end(callee), suffix);
            scan(tree.getArguments(), unused);
        };
        boolean makesInts = Widths.signature(method).equals("java.util.stream.IntStream.toArray()");
        (makesInts ? between(RUNTIME + "widen(", tree, ")", call) : call).run();
        return null;
    }

    /** A cast to int cuts a long short as it does in the original, and the twin reports that. */
    @Override
    public Void visitTypeCast(TypeCastTree tree, Void unused) {
        TreePath path = getCurrentPath();
        Tree operand = tree.getExpression();
        if (source.kind(path) == TypeKind.INT && kind(operand) == TypeKind.LONG && !source.isConstant(path)) {
            through("narrow", operand, () -> scan(operand, unused)).run();
            return null;
        }
        return super.visitTypeCast(tree, unused);
    }

    @Override
    public Void visitUnary(UnaryTree tree, Void unused) {
        Runnable step = () -> super.visitUnary(tree, unused);
        String kind = tree.getKind().name();
        if (kind.endsWith("CREMENT") && widths.isWidened(getCurrentPath())) {
            String check = kind.startsWith("PREFIX") ? "stored" : kind.endsWith("INCREMENT") ? "incremented" : "decremented";
            step = through(check, tree, step);
        }
        step.run();
        return null;
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void unused) {
        String method = method(tree, source.kind(getCurrentPath()));
        if (method == null || source.isConstant(getCurrentPath())) return super.visitBinary(tree, unused);
        Tree left = tree.getLeftOperand();
        Tree right = tree.getRightOperand();
        guarded(tree, through(method, tree, () -> {
            scan(left, unused);
            edits.replace(source.end(left), source.start(right), ", ");
            scan(right, unused);
        })).run();
        return null;
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void unused) {
        Tree target = tree.getVariable();
        Tree value = tree.getExpression();
        boolean isWidened = widths.isWidened(getCurrentPath());
        boolean isShift = tree.getKind().name().contains("SHIFT");
        boolean canRepeat = !UNSAFE_TO_REPEAT.matcher(source.textOf(target)).find();
        String valueType = source.type(new TreePath(getCurrentPath(), value)).toString();
        boolean isFraction = valueType.matches("(?i).*(float|double).*");
        // `int += long` hides a cast, and has no method here.
        boolean hidesCast = isFraction || isWidened && valueType.matches("(?i).*long.*");
        String method = method(tree, kind(target));

        if (isWidened && isShift) {
            if (!canRepeat) throw new UnsupportedOperationException("the target of a shift has side effects");
            String old = RUNTIME + "narrow(" + scanned(target) + ", " + site(tree) + ")";
            String operator = tree.getKind() == Tree.Kind.RIGHT_SHIFT_ASSIGNMENT ? " >> (" : " >>> (";
            if (method == null) {
                assign(tree, old + operator, ")");
            } else {
                assign(tree, RUNTIME + method + "(" + old + ", ", ", " + site(tree) + ")");
            }
        } else if (method != null && canRepeat && !hidesCast && (isWidened || kind(target) == TypeKind.LONG)) {
            guarded(tree, () -> assign(tree, RUNTIME + method + "(" + scanned(target) + ", ", ", " + site(tree) + ")")).run();
        } else if (isWidened && (method != null || Widths.isBitwise(tree))) {
            Runnable stored = through("stored", tree, () -> super.visitCompoundAssignment(tree, unused));
            boolean isSum = method != null && !method.startsWith("multiply") && !isFraction;
            (isSum ? guarded(tree, stored) : through("wrapping", tree, stored)).run();
        } else {
            super.visitCompoundAssignment(tree, unused);
        }
        return null;
    }

    /** Makes a plain assignment of it. Its target has been scanned. */
    private void assign(CompoundAssignmentTree tree, String before, String after) {
        edits.replace(source.end(tree.getVariable()), source.start(tree.getExpression()), " = " + before);
        scan(tree.getExpression(), null);
        edits.insert(source.end(tree), after);
    }

    /** Scans a tree, and returns its new text. */
    private String scanned(Tree tree) {
        int earlier = edits.count();
        scan(tree, null);
        return edits.apply(earlier, source.start(tree), source.end(tree));
    }

    /** The method of Arithmetic for an operation, or null. */
    private static String method(Tree operation, TypeKind type) {
        if (type != TypeKind.INT && type != TypeKind.LONG) return null;
        String width = type == TypeKind.INT ? "Int" : "Long";
        switch (operation.getKind().name().replace("_ASSIGNMENT", "")) {
            case "PLUS":
                return "add" + width;
            case "MINUS":
                return "subtract" + width;
            case "MULTIPLY":
                return "multiply" + width;
            case "LEFT_SHIFT":
                return type == TypeKind.INT ? "shiftLeft" : null;
            default:
                return null;
        }
    }

    private boolean isReadAsInts(TreePath argument) {
        TreePath call = argument.getParentPath();
        if (!(call.getLeaf() instanceof MethodInvocationTree)) return false;
        Element method = source.element(call);
        return source.kind(argument) == TypeKind.ARRAY && READS_INTS.matcher(Widths.signature(method)).matches();
    }

    /** Has the twin report the overflow of the current operation, if that may be meant. */
    private Runnable guarded(Tree operation, Runnable inside) {
        boolean isGuarded = widths.isWidened(getCurrentPath()) && wrapAround.mayBeMeant(getCurrentPath());
        return isGuarded ? through("wrapping", operation, inside) : inside;
    }

    /** Passes a tree to a method of Arithmetic. `inside` makes the tree's own edits. */
    private Runnable through(String method, Tree tree, Runnable inside) {
        return between(RUNTIME + method + "(", tree, ", " + site(tree) + ")", inside);
    }

    private Runnable between(String before, Tree tree, String after, Runnable inside) {
        return () -> {
            edits.insert(source.start(tree), before);
            inside.run();
            edits.insert(source.end(tree), after);
        };
    }

    private String site(Tree tree) {
        return source.site(source.start(tree instanceof BinaryTree ? ((BinaryTree) tree).getRightOperand() : tree));
    }

    private TypeKind kind(Tree child) {
        return source.kind(new TreePath(getCurrentPath(), child));
    }
}
