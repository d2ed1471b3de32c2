import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Keeps a Java program warm: one JVM, and for each run a new class loader, so new statics, and
 * newly opened standard streams.
 *
 * <p>Usage: WarmHost FOLDER MAIN_CLASS, or WarmHost JAR. ../linux/warm.rs has the protocol.
 */
public final class WarmHost {
    /** What the program's classes see in place of FileDescriptor.in, out and err. */
    public static volatile FileDescriptor in, out, err;

    private static final int THREAD_GRACE_MILLIS = 20;
    private static volatile Run current;

    public static void main(String[] args) throws Exception {
        Map<String, byte[]> classes = new HashMap<>();
        String mainClass = args.length > 1 ? args[1] : readJar(args[0], classes);
        if (args.length > 1) readFolder(new File(args[0]), "", classes);
        ThreadGroup threads = new ThreadGroup("main") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                if (!(thrown instanceof Exit)) super.uncaughtException(thread, thrown);
            }
        };
        InputStream go = new FileInputStream("/proc/self/fd/3");
        FileOutputStream done = new FileOutputStream("/proc/self/fd/4");
        done.write(record(0, true));
        while (go.read(new byte[4096]) > 0) {
            current = new Run(new Loader(classes), mainClass);
            boolean clean = current.execute(threads);
            done.write(record(current.exitCode, clean));
        }
    }

    /** What the program's classes call in place of System.exit. */
    public static void exit(int code) {
        current.end(code);
        throw new Exit();
    }

    /** Time and memory are left at 0: the judge measures the JVM from outside. */
    private static byte[] record(int exitCode, boolean clean) {
        ByteBuffer record = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        return record.putLong((exitCode & 0xff) << 8).putLong(0).putLong(0).putLong(clean ? 0 : 1).array();
    }

    private static void readFolder(File folder, String prefix, Map<String, byte[]> classes) throws IOException {
        for (File file : folder.listFiles()) {
            String path = prefix + file.getName();
            if (file.isDirectory()) {
                readFolder(file, path + "/", classes);
            } else if (path.endsWith(".class")) {
                add(path, Files.readAllBytes(file.toPath()), classes);
            }
        }
    }

    /** Returns the jar's main class. */
    private static String readJar(String path, Map<String, byte[]> classes) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.getName().endsWith(".class")) continue;
                byte[] bytes = new byte[(int) entry.getSize()];
                new DataInputStream(jar.getInputStream(entry)).readFully(bytes);
                add(entry.getName(), bytes, classes);
            }
            return jar.getManifest().getMainAttributes().getValue("Main-Class").trim();
        }
    }

    private static void add(String path, byte[] bytes, Map<String, byte[]> classes) throws IOException {
        String name = path.substring(0, path.length() - ".class".length()).replace('/', '.');
        classes.put(name, new ConstantPool(bytes).redirect());
    }

    /** Unwinds a thread that asked to exit. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        /** Looks here first, which spares the parent a failed search and its exception. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) return getParent().loadClass(name);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static final class Run implements Runnable {
        private final Loader loader;
        private final String mainClass;
        // Opened anew, so that the program may close them.
        private final FileInputStream stdin = new FileInputStream("/proc/self/fd/0");
        private final FileOutputStream stdout = new FileOutputStream("/proc/self/fd/1", true);
        private final FileOutputStream stderr = new FileOutputStream("/proc/self/fd/2", true);
        private volatile boolean ended, mainThrew;
        volatile int exitCode;

        Run(Loader loader, String mainClass) throws IOException {
            this.loader = loader;
            this.mainClass = mainClass;
        }

        /** Returns whether the run left no thread behind. */
        boolean execute(ThreadGroup threads) throws IOException, InterruptedException {
            in = stdin.getFD();
            out = stdout.getFD();
            err = stderr.getFD();
            System.setIn(new BufferedInputStream(stdin));
            // Buffered as the JVM's own are, so that what is never flushed is lost here too.
            System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true));
            System.setErr(new PrintStream(new BufferedOutputStream(stderr, 128), true));

            Thread main = new Thread(threads, this, "main");
            main.setContextClassLoader(loader);
            main.start();
            Thread[] alive = {main};
            boolean clean = true;
            do {
                boolean abandoned = ended || alive[0].isDaemon();
                alive[0].join(THREAD_GRACE_MILLIS);
                clean = !(abandoned && alive[0].isAlive());
            } while (clean && threads.enumerate(alive) > 0);
            end(mainThrew ? 1 : 0);
            return clean;
        }

        /** The first call settles the exit code, and nothing that is written after it gets out. */
        synchronized void end(int code) {
            if (ended) return;
            ended = true;
            exitCode = code;
            for (Closeable stream : new Closeable[] {stdin, stdout, stderr}) {
                try {
                    stream.close();
                } catch (IOException alreadyClosed) {
                    // Closed is all that is wanted.
                }
            }
        }

        @Override
        public void run() {
            try {
                Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
                if (!Modifier.isStatic(main.getModifiers())) throw new NoSuchMethodException();
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (NoSuchMethodException otherKindOfMain) {
                Runtime.getRuntime().halt(1);
            } catch (Throwable thrown) {
                mainThrew = true;
                Thread self = Thread.currentThread();
                Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
                self.getUncaughtExceptionHandler().uncaughtException(self, cause);
            }
        }
    }

    /**
     * Points a class's uses of System.exit and FileDescriptor.in, out and err at the host, and
     * refuses a class that could leave state in the JVM, which then runs in fresh processes.
     */
    private static final class ConstantPool {
        private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
        /** The bytes after each tag but UTF8's, from section 4.4 of the JVM specification. */
        private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        private static final int FIRST_ENTRY = 10;

        private static final Pattern REDIRECTED =
                Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)");
        private static final Pattern PLATFORM = Pattern.compile("(java|javax|jdk|sun|com/sun)/.*");
        private static final Pattern HARMLESS = Pattern.compile(
                "java/(lang|io|math|text|nio|nio/(charset|channels|file)|awt/geom|lang/runtime"
                        + "|util|util/(function|stream|regex|concurrent|concurrent/(atomic|locks)))/[^/]*"
                        + "|java/awt/Point\\..*|java/lang/invoke/(LambdaMetafactory|StringConcatFactory)\\..*");
        private static final Pattern JVM_WIDE = Pattern.compile(
                "java/lang/(Process.*|ClassLoader\\..*|Module.*|ThreadGroup\\..*"
                        + "|Runtime\\.(exit|halt|exec|load.*|.*ShutdownHook)"
                        + "|System\\.(.*Properties|setProperty|clearProperty|setSecurityManager|load.*|console)"
                        + "|Class\\.(forName|newInstance|get(Declared)?(Method|Field|Constructor)s?|getResource.*))"
                        + "|java/util/concurrent/(ForkJoin.*|CompletableFuture\\..*)"
                        + "|.*\\.(setDefault.*|parallel.*|deleteOnExit|.*VirtualThread.*|ofVirtual|intern)");

        private final byte[] bytes;
        private final int[] offsets;
        private final int end;

        ConstantPool(byte[] bytes) {
            this.bytes = bytes;
            offsets = new int[number(FIRST_ENTRY - 2)];
            int at = FIRST_ENTRY;
            for (int index = 1; index < offsets.length; index++) {
                offsets[index] = at;
                int tag = bytes[at];
                at += 1 + (tag == UTF8 ? 2 + number(at + 1) : SIZES[tag]);
                if (tag == LONG || tag == DOUBLE) index++;
            }
            end = at;
        }

        byte[] redirect() throws IOException {
            byte[] patched = bytes.clone();
            int hostName = offsets.length, hostClass = hostName + 1;
            for (int at : offsets) {
                if (at == 0 || bytes[at] < FIELD || bytes[at] > INTERFACE_METHOD) continue;
                String member = nameOf(number(at + 1)) + "." + nameOf(number(at + 3));
                boolean foreign = PLATFORM.matcher(member).matches() && !HARMLESS.matcher(member).matches();
                if (REDIRECTED.matcher(member).matches()) {
                    ByteBuffer.wrap(patched).putShort(at + 1, (short) hostClass);
                } else if (foreign || JVM_WIDE.matcher(member).matches()) {
                    throw new UnsupportedOperationException(member + " may outlast a run");
                }
            }
            ByteBuffer.wrap(patched).putShort(FIRST_ENTRY - 2, (short) (hostClass + 1));

            ByteArrayOutputStream result = new ByteArrayOutputStream();
            DataOutputStream data = new DataOutputStream(result);
            data.write(patched, 0, end);
            data.writeByte(UTF8);
            data.writeUTF(WarmHost.class.getName());
            data.writeByte(CLASS);
            data.writeShort(hostName);
            data.write(patched, end, patched.length - end);
            return result.toByteArray();
        }

        /** The name in a Class or NameAndType entry. */
        private String nameOf(int index) throws IOException {
            int text = offsets[number(offsets[index] + 1)] + 1;
            return new DataInputStream(new ByteArrayInputStream(bytes, text, bytes.length - text)).readUTF();
        }

        private int number(int at) {
            return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
        }
    }
}
