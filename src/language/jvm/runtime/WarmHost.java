import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a Java program warm: one JVM, and for each run new statics and newly opened standard
 * streams.
 *
 * <p>Usage: WarmHost FOLDER MAIN_CLASS, or WarmHost JAR. exec/linux/warm.rs has the protocol.
 */
public final class WarmHost {
    /** What the program's classes see in place of FileDescriptor.in, out and err. */
    public static volatile FileDescriptor in, out, err;

    private static final int THREAD_GRACE_MILLIS = 20, LONGEST_REQUEST = 4096;
    /** Compiled frames are smaller than a fresh JVM's, so a warm run gets this part of the stack. */
    private static final int STACK_SHARE = 3;
    /** Methods of the platform that read, print, or call back into the program. */
    private static final Pattern TIMELY = Pattern.compile(
            "read|readLine|next.*|hasNext.*|print.*|write|flush|exit|start|run|set(In|Out|All)|forEach|sort|stream|range.*");

    private static volatile Run current;

    public static void main(String[] args) throws Exception {
        Map<String, ClassFile> classes = new HashMap<>();
        String mainClass = args.length > 1 ? args[1] : readJar(args[0], classes);
        if (args.length > 1) readFolder(new File(args[0]), "", classes);
        Program program = new Program(classes, mainClass);
        long stack = stackSize() / STACK_SHARE;
        ThreadGroup threads = new ThreadGroup("main") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                if (thrown instanceof StackOverflowError) giveUp();
                if (!(thrown instanceof Exit)) super.uncaughtException(thread, thrown);
            }
        };
        InputStream go = new FileInputStream("/proc/self/fd/3");
        FileOutputStream done = new FileOutputStream("/proc/self/fd/4");
        done.write(record(0, true));
        byte[] request = new byte[LONGEST_REQUEST];
        for (int length; (length = go.read(request)) > 0; ) {
            String[] words = new String(request, 2, length - 2, "UTF-8").split("\0", -1);
            current = new Run(program, Arrays.copyOf(words, words.length - 1));
            boolean clean = current.execute(threads, stack);
            done.write(record(current.exitCode, clean));
            program.reset();
        }
    }

    /** What the program's classes call in place of System.exit. */
    public static void exit(int code) {
        current.end(code);
        throw new Exit();
    }

    /**
     * Leaves the case to a fresh process. It also stands in for Object.hashCode, whose numbers, and
     * so the order of a HashSet, are the same in every fresh JVM and others in a warm one.
     */
    public static int giveUp() {
        Runtime.getRuntime().halt(1);
        return 0;
    }

    private static long stackSize() throws IOException {
        String command = new String(Files.readAllBytes(new File("/proc/self/cmdline").toPath()), "UTF-8");
        long size = 1 << 20;
        for (Matcher flag = Pattern.compile("\0-Xss(\\d+)([kKmMgG]?)").matcher(command); flag.find(); ) {
            size = Long.parseLong(flag.group(1)) << 10 * " kmg".indexOf(flag.group(2).toLowerCase());
        }
        return size;
    }

    /** Time and memory are left at 0: the judge measures the JVM from outside. */
    private static byte[] record(int exitCode, boolean clean) {
        ByteBuffer record = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        return record.putLong((exitCode & 0xff) << 8).putLong(0).putLong(0).putLong(clean ? 0 : 1).array();
    }

    private static void readFolder(File folder, String prefix, Map<String, ClassFile> classes) throws IOException {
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
    private static String readJar(String path, Map<String, ClassFile> classes) throws IOException {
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

    private static void add(String path, byte[] bytes, Map<String, ClassFile> classes) throws IOException {
        String name = path.substring(0, path.length() - ".class".length()).replace('/', '.');
        classes.put(name, new ClassFile(bytes));
    }

    /** Unwinds a thread that asked to exit. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    /**
     * The classes stay loaded, and with them their compiled code: their statics are zeroed, and
     * their initialisers are called again. One whose effect depends on when it runs must run at its
     * class's first use, which takes a new class loader for each run.
     */
    private static final class Program {
        private final Map<String, byte[]> classes = new HashMap<>();
        private final Map<Field, Object> zeros = new HashMap<>();
        private final String mainClass;
        private final boolean staysLoaded;
        private final List<Method> initialisers = new ArrayList<>();
        private Method main;
        Loader loader;

        Program(Map<String, ClassFile> files, String mainClass) throws Exception {
            this.mainClass = mainClass;
            boolean canStay = true, hasEnum = false, hashes = false;
            for (Map.Entry<String, ClassFile> entry : files.entrySet()) {
                ClassFile file = entry.getValue();
                boolean canRunFirst = entry.getKey().equals(mainClass) || isTimeless(entry.getKey(), files);
                canStay &= !file.hasInitialiser || (canRunFirst && file.isPlainClass());
                hasEnum |= file.isEnum();
                hashes |= file.usesHashOrder;
            }
            // An enum's hashCode is final, so no stand-in can notice its use.
            if (hasEnum && hashes) giveUp();
            staysLoaded = canStay;
            for (String name : files.keySet()) classes.put(name, files.get(name).rewrite(staysLoaded));
            loader = new Loader(classes);
            if (!staysLoaded) return;

            for (String name : files.keySet()) {
                for (Field field : loader.loadClass(name).getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) || Modifier.isFinal(field.getModifiers())) continue;
                    field.setAccessible(true);
                    zeros.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
                }
            }
            for (String name : files.keySet()) {
                if (!files.get(name).hasInitialiser) continue;
                Method initialiser = loader.loadClass(name).getDeclaredMethod(ClassFile.INITIALISER);
                initialiser.setAccessible(true);
                // The main class's may use what the others set up.
                initialisers.add(name.equals(mainClass) ? initialisers.size() : 0, initialiser);
            }
        }

        /** Whether its initialiser neither reads nor prints, nor touches another class's statics. */
        private static boolean isTimeless(String name, Map<String, ClassFile> files) {
            Set<String> seen = new HashSet<>();
            Deque<String> calls = new ArrayDeque<>(Collections.singleton(name + ".<clinit>"));
            while (!calls.isEmpty()) {
                String call = calls.pop(), method = call.substring(call.lastIndexOf('.') + 1);
                if (!files.containsKey(ownerOf(call))) {
                    if (TIMELY.matcher(method).matches()) return false;
                    continue;
                }
                // A subclass may override a method, so any of that name may be the one that runs.
                for (Map.Entry<String, ClassFile> file : files.entrySet()) {
                    boolean isOwner = file.getKey().equals(ownerOf(call));
                    if (!isOwner && method.startsWith("<") || !seen.add(file.getKey() + "." + method)) continue;
                    calls.addAll(file.getValue().methodsCalled.getOrDefault(method, Collections.emptySet()));
                    for (String field : file.getValue().staticsUsed.getOrDefault(method, Collections.emptySet())) {
                        if (!ownerOf(field).equals(name) && files.containsKey(ownerOf(field))) return false;
                    }
                }
            }
            return true;
        }

        private static String ownerOf(String member) {
            return member.substring(0, member.lastIndexOf('.')).replace('/', '.');
        }

        void run(String[] args) throws ReflectiveOperationException {
            if (main == null) {
                main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
                if (!Modifier.isStatic(main.getModifiers())) throw new NoSuchMethodException();
                main.setAccessible(true);
            }
            for (Method initialiser : initialisers) initialiser.invoke(null);
            main.invoke(null, (Object) args);
        }

        void reset() throws IllegalAccessException {
            for (Map.Entry<Field, Object> zero : zeros.entrySet()) zero.getKey().set(null, zero.getValue());
            if (!staysLoaded) {
                loader = new Loader(classes);
                main = null;
            }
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
        private final Program program;
        private final String[] args;
        // Opened anew, so that the program may close them.
        private final FileInputStream stdin = new FileInputStream("/proc/self/fd/0");
        private final FileOutputStream stdout = new FileOutputStream("/proc/self/fd/1", true);
        private final FileOutputStream stderr = new FileOutputStream("/proc/self/fd/2", true);
        private volatile boolean ended, mainThrew;
        volatile int exitCode;

        Run(Program program, String[] args) throws IOException {
            this.program = program;
            this.args = args;
        }

        /** Returns whether the run left no thread behind. */
        boolean execute(ThreadGroup threads, long stack) throws IOException, InterruptedException {
            in = stdin.getFD();
            out = stdout.getFD();
            err = stderr.getFD();
            System.setIn(new BufferedInputStream(stdin));
            // Buffered as the JVM's own are, so that what is never flushed is lost here too.
            System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true));
            System.setErr(new PrintStream(new BufferedOutputStream(stderr, 128), true));

            Thread main = new Thread(threads, this, "main", stack);
            main.setContextClassLoader(program.loader);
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
                program.run(args);
            } catch (NoSuchMethodException otherKindOfMain) {
                giveUp();
            } catch (Throwable thrown) {
                mainThrew = true;
                Thread self = Thread.currentThread();
                Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
                self.getUncaughtExceptionHandler().uncaughtException(self, cause);
            }
        }
    }
}
