import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Rewrites the named sources in place, so that they compute each int in 64 bits through Arithmetic.
 * Lines keep their numbers. It fails on a program that it cannot rewrite.
 */
final class Widener {
    public static void main(String[] names) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        StandardJavaFileManager files = compiler.getStandardFileManager(said, Locale.ROOT, StandardCharsets.UTF_8);
        List<String> flags = Arrays.asList("-proc:none", "-classpath", ".");
        JavacTask task = (JavacTask) compiler.getTask(null, files, said, flags, null, files.getJavaFileObjects(names));

        List<SourceFile> sources = new ArrayList<>();
        for (CompilationUnitTree unit : task.parse()) sources.add(new SourceFile(task, unit));
        task.analyze();
        for (Diagnostic<?> diagnostic : said.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                throw new IllegalArgumentException(diagnostic.getMessage(Locale.ROOT));
            }
        }

        Declarations declarations = new Declarations(task, sources);
        for (SourceFile source : sources) {
            String text = new Rewriter(source, declarations).rewrite();
            Files.write(Paths.get(source.name), text.getBytes(StandardCharsets.UTF_8));
        }
    }
}
