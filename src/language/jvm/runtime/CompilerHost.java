import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Keeps javac warm. Each request has javac's arguments. Its messages go to standard output, and its
 * classes into one zip in the working folder.
 *
 * <p>Usage: CompilerHost ZIP. exec/linux/warm.rs has the protocol.
 */
public final class CompilerHost {
    private static final int LONGEST_REQUEST = 4096;

    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) return;
        // Or a source could use this host's classes.
        System.setProperty("java.class.path", ".");
        try (InputStream go = new FileInputStream("/proc/self/fd/3");
                OutputStream done = new FileOutputStream("/proc/self/fd/4");
                OutputStream messages = new FileOutputStream("/proc/self/fd/1", true)) {
            done.write(record(0));
            byte[] request = new byte[LONGEST_REQUEST];
            for (int length; (length = go.read(request)) > 0; ) {
                String[] words = new String(request, 2, length - 2, StandardCharsets.UTF_8).split("\0", -1);
                int exitCode = javac.run(null, messages, messages, Arrays.copyOf(words, words.length - 1));
                packClasses(args[0]);
                done.write(record(exitCode));
            }
        }
    }

    private static void packClasses(String name) throws IOException {
        try (Stream<Path> all = Files.walk(Paths.get(""));
                ZipOutputStream zip = new ZipOutputStream(new FileOutputStream(name))) {
            for (Path file : all.filter(it -> it.toString().endsWith(".class")).toArray(Path[]::new)) {
                zip.putNextEntry(new ZipEntry(file.toString()));
                Files.copy(file, zip);
            }
        }
    }

    private static byte[] record(int exitCode) {
        return ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN).putLong(exitCode << 8).array();
    }
}
