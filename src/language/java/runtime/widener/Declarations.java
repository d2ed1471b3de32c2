import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Which variables and methods of type int become long. Every array of ints does. */
final class Declarations {
    private final Types types;
    private final Set<Element> classes = new HashSet<>();
    private final List<ExecutableElement> methods = new ArrayList<>();
    /** Of methods whose signatures must match something else. */
    private final Set<String> fixedNames = new HashSet<>();
    private final Set<Element> referenced = new HashSet<>();
    /** The place of each int variable's type, which `int a, b` share. */
    private final Map<Element, String> typePlaces = new HashMap<>();
    private final Set<String> constantPlaces = new HashSet<>();

    Declarations(JavacTask task, List<SourceFile> sources) {
        types = task.getTypes();
        fixedNames.add("main");
        for (SourceFile source : sources) new Collector(source).scan(source.unit, null);
    }

    /** Whether a variable, or the result of a method, was an int and is now a long. */
    boolean isWidened(Element element) {
        if (element instanceof ExecutableElement) {
            return ((ExecutableElement) element).getReturnType().getKind() == TypeKind.INT && isFree(element);
        } else if (!typePlaces.containsKey(element) || constantPlaces.contains(typePlaces.get(element))) {
            return false;
        }
        Element owner = element.getEnclosingElement();
        switch (element.getKind()) {
            case PARAMETER:
                // A lambda's parameter has the method around it for its owner too.
                return isFree(owner) && ((ExecutableElement) owner).getParameters().contains(element);
            case FIELD:
                return !isRecord(owner);
            default:
                return element.getKind() == ElementKind.LOCAL_VARIABLE;
        }
    }

    boolean declaresConstant(SourceFile source, Tree type) {
        return constantPlaces.contains(place(source, type));
    }

    boolean isOfTheProgram(Element member) {
        return classes.contains(member.getEnclosingElement());
    }

    /** What is added to a method's name, so that `f(int)` does not clash with `f(long)`. */
    String suffix(Element method) {
        boolean isOverloaded = method != null && method.getKind() == ElementKind.METHOD && isFree(method)
                && methods.stream().anyMatch(other -> other != method && name(other).equals(name(method)));
        return isOverloaded ? "$" + methods.indexOf(method) : "";
    }

    /** The method that a lambda of this type implements, or null. */
    ExecutableElement abstractMethod(TypeMirror type) {
        List<ExecutableElement> all = new ArrayList<>();
        addMethods(type, all);
        all.removeIf(method -> !method.getModifiers().contains(Modifier.ABSTRACT) || name(method).equals("equals"));
        return all.isEmpty() ? null : all.get(0);
    }

    /** Whether its signature can change. */
    private boolean isFree(Element method) {
        Element owner = method.getEnclosingElement();
        if (!methods.contains(method) || isRecord(owner) || referenced.contains(method)) {
            return false;
        } else if (method.getKind() == ElementKind.METHOD) {
            return !fixedNames.contains(name(method));
        }
        // A constructor cannot be renamed, so it must have no rival.
        int count = ((ExecutableElement) method).getParameters().size();
        return !name(owner).isEmpty() && ElementFilter.constructorsIn(owner.getEnclosedElements()).stream()
                .noneMatch(other -> other != method && (other.isVarArgs() || other.getParameters().size() == count));
    }

    private void addMethods(TypeMirror type, List<ExecutableElement> all) {
        if (type.getKind() == TypeKind.DECLARED) {
            all.addAll(ElementFilter.methodsIn(((DeclaredType) type).asElement().getEnclosedElements()));
        }
        for (TypeMirror parent : types.directSupertypes(type)) addMethods(parent, all);
    }

    /** A record's hash code, and so the order of a set of them, depends on the types of its fields. */
    private static boolean isRecord(Element type) {
        return type.getKind().name().equals("RECORD");
    }

    private static String name(Element element) {
        return element.getSimpleName().toString();
    }

    private static String place(SourceFile source, Tree tree) {
        return source.name + ":" + source.start(tree);
    }

    private final class Collector extends TreePathScanner<Void, Void> {
        private final SourceFile source;

        Collector(SourceFile source) {
            this.source = source;
        }

        @Override
        public Void visitClass(ClassTree tree, Void unused) {
            TypeElement type = (TypeElement) source.element(getCurrentPath());
            classes.add(type);
            // Two methods of one name in different classes above it may override each other.
            List<ExecutableElement> all = new ArrayList<>();
            addMethods(type.asType(), all);
            Map<String, Element> owners = new HashMap<>();
            for (ExecutableElement method : all) {
                Element other = owners.put(name(method), method.getEnclosingElement());
                if (other != null && other != method.getEnclosingElement()) fixedNames.add(name(method));
            }
            return super.visitClass(tree, unused);
        }

        @Override
        public Void visitMethod(MethodTree tree, Void unused) {
            ExecutableElement method = (ExecutableElement) source.element(getCurrentPath());
            methods.add(method);
            if (tree.getBody() == null) referenced.add(method);
            return super.visitMethod(tree, unused);
        }

        @Override
        public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
            fixedNames.add(tree.getName().toString());
            referenced.add(source.element(getCurrentPath()));
            return super.visitMemberReference(tree, unused);
        }

        @Override
        public Void visitVariable(VariableTree tree, Void unused) {
            TreePath path = getCurrentPath();
            VariableElement variable = (VariableElement) source.element(path);
            if (variable.asType().getKind() == TypeKind.INT) {
                String place = place(source, source.textOf(tree.getType()).equals("int") ? tree.getType() : tree);
                typePlaces.put(variable, place);
                if (variable.getConstantValue() != null) constantPlaces.add(place);
            }
            return super.visitVariable(tree, unused);
        }
    }
}
