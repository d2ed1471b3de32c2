import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One of a program's classes, rewritten for the warm host. A class that could leave state in the
 * JVM is refused, and the program then runs in fresh processes. The layout is that of chapter 4 of
 * the JVM specification.
 */
final class ClassFile {
    /** The name under which a class's initialiser can be called again. */
    static final String INITIALISER = "$clinit$";

    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7;
    private static final int FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12;
    /** The bytes after each tag but UTF8's. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int FIRST_ENTRY = 10;
    private static final int PUBLIC = 0x1, STATIC = 0x8, FINAL = 0x10, INTERFACE = 0x200, ENUM = 0x4000;
    private static final int GETSTATIC = 0xb2, PUTSTATIC = 0xb3, INVOKEVIRTUAL = 0xb6;
    private static final int INVOKESTATIC = 0xb8, INVOKEINTERFACE = 0xb9, IRETURN = 0xac;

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
                    + "|System\\.(.*Properties|setProperty|clearProperty|setSecurityManager|load.*|console|identityHashCode)"
                    + "|Class\\.(forName|newInstance|get(Declared)?(Method|Field|Constructor)s?|getResource.*))"
                    + "|java/util/(IdentityHashMap\\..*|concurrent/(ForkJoin.*|CompletableFuture\\..*))"
                    + "|.*\\.(setDefault.*|parallel.*|deleteOnExit|.*VirtualThread.*|ofVirtual|intern)");
    private static final Pattern HASH_ORDERED =
            Pattern.compile("java/util/((concurrent/Concurrent)?Hash(Map|Set|table)|stream/Collectors)\\..*");

    boolean hasInitialiser, usesHashOrder;

    /** By method name: the static fields and the methods that it may use, as `pkg/Class.member`. */
    final Map<String, Set<String>> staticsUsed = new HashMap<>(), methodsCalled = new HashMap<>();

    private final byte[] bytes;
    /** Where each entry of the constant pool starts. */
    private final int[] entries;
    private final int poolEnd, methodsStart, methodsEnd;
    /** Places in the file: of references to point at the host, and of statics that are not constants. */
    private final List<Integer> redirected = new ArrayList<>(), statics = new ArrayList<>();
    private int initialiserName;
    private boolean hasHashCode;

    ClassFile(byte[] bytes) throws IOException {
        this.bytes = bytes;
        entries = new int[number(FIRST_ENTRY - 2)];
        int at = FIRST_ENTRY;
        for (int index = 1; index < entries.length; index++) {
            entries[index] = at;
            int tag = bytes[at];
            at += 1 + (tag == UTF8 ? 2 + number(at + 1) : SIZES[tag]);
            if (tag == LONG || tag == DOUBLE) index++;
        }
        poolEnd = at;
        for (int entry : entries) {
            if (entry != 0 && bytes[entry] >= FIELD && bytes[entry] <= INTERFACE_METHOD) readReference(entry);
        }
        methodsStart = readMembers(poolEnd + 8 + 2 * number(poolEnd + 6), true);
        methodsEnd = readMembers(methodsStart, false);
    }

    boolean isEnum() {
        return (number(poolEnd) & ENUM) != 0;
    }

    boolean isPlainClass() {
        return (number(poolEnd) & (INTERFACE | ENUM)) == 0;
    }

    private void readReference(int at) throws IOException {
        String member = nameOf(number(at + 1)) + "." + nameOf(number(at + 3));
        boolean foreign = PLATFORM.matcher(member).matches() && !HARMLESS.matcher(member).matches();
        usesHashOrder |= HASH_ORDERED.matcher(member).matches();
        if (REDIRECTED.matcher(member).matches()) {
            redirected.add(at + 1);
        } else if (foreign || JVM_WIDE.matcher(member).matches()) {
            throw new UnsupportedOperationException(member + " may outlast a run");
        }
    }

    /** Takes every byte for an instruction, which can only find too much. */
    private void readUses(String method, int start, int end) throws IOException {
        Set<String> statics = staticsUsed.computeIfAbsent(method, name -> new HashSet<>());
        Set<String> calls = methodsCalled.computeIfAbsent(method, name -> new HashSet<>());
        for (int at = start; at + 2 < end; at++) {
            int opcode = bytes[at] & 0xff, index = number(at + 1);
            int entry = index < entries.length ? entries[index] : 0;
            if (entry == 0 || bytes[entry] < FIELD || bytes[entry] > INTERFACE_METHOD) continue;
            String member = nameOf(number(entry + 1)) + "." + nameOf(number(entry + 3));
            if (opcode == GETSTATIC || opcode == PUTSTATIC) statics.add(member);
            if (opcode >= INVOKEVIRTUAL && opcode <= INVOKEINTERFACE) calls.add(member);
        }
    }

    /** Returns where the table of fields, or of methods, ends. */
    private int readMembers(int table, boolean areFields) throws IOException {
        int at = table + 2;
        for (int members = number(table); members > 0; members--) {
            int start = at;
            boolean isConstant = false;
            at += 8;
            for (int attributes = number(start + 6); attributes > 0; attributes--) {
                isConstant |= text(number(at)).equals("ConstantValue");
                at += 6 + ByteBuffer.wrap(bytes).getInt(at + 2);
            }
            String name = text(number(start + 2));
            if (areFields && (number(start) & STATIC) != 0) {
                if (isConstant && (number(start) & FINAL) == 0) throw new UnsupportedOperationException(name);
                if (!isConstant) statics.add(start);
            } else if (name.equals("<clinit>")) {
                hasInitialiser = true;
                initialiserName = start + 2;
            }
            if (!areFields) readUses(name, start, at);
            hasHashCode |= name.equals("hashCode") && text(number(start + 4)).equals("()I");
        }
        return at;
    }

    /**
     * Points System.exit, FileDescriptor.in, out and err, and an inherited Object.hashCode at the
     * host. In a class that stays loaded, the initialiser becomes an ordinary method.
     */
    byte[] rewrite(boolean staysLoaded) throws IOException {
        Additions pool = new Additions();
        ByteBuffer patched = ByteBuffer.wrap(bytes.clone());
        int host = pool.add(CLASS, pool.add("WarmHost"));
        for (int at : redirected) patched.putShort(at, (short) host);
        if (staysLoaded && hasInitialiser) {
            patched.putShort(initialiserName, (short) pool.add(INITIALISER));
            for (int at : statics) patched.putShort(at, (short) (number(at) & ~FINAL));
        }
        byte[] method = {};
        if (!hasHashCode && isPlainClass() && nameOf(number(poolEnd + 4)).equals("java/lang/Object")) {
            method = hashCodeMethod(pool, host);
            patched.putShort(methodsStart, (short) (number(methodsStart) + 1));
        }
        patched.putShort(FIRST_ENTRY - 2, (short) pool.next);

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        result.write(patched.array(), 0, poolEnd);
        pool.buffer.writeTo(result);
        result.write(patched.array(), poolEnd, methodsEnd - poolEnd);
        result.write(method);
        result.write(patched.array(), methodsEnd, bytes.length - methodsEnd);
        return result.toByteArray();
    }

    /** {@code public int hashCode() { return WarmHost.giveUp(); }} */
    private static byte[] hashCodeMethod(Additions pool, int host) throws IOException {
        int type = pool.add("()I");
        int giveUp = pool.add(METHOD, host, pool.add(NAME_AND_TYPE, pool.add("giveUp"), type));
        final short one = 1, none = 0;
        ByteBuffer code = ByteBuffer.allocate(16);
        code.putShort(one).putShort(one); // Its stack, and its locals.
        code.putInt(4).put((byte) INVOKESTATIC).putShort((short) giveUp).put((byte) IRETURN);
        code.putShort(none).putShort(none); // Its handlers, and its attributes.
        ByteBuffer method = ByteBuffer.allocate(14 + code.capacity());
        method.putShort((short) PUBLIC).putShort((short) pool.add("hashCode")).putShort((short) type);
        method.putShort(one).putShort((short) pool.add("Code")).putInt(code.capacity());
        return method.put(code.array()).array();
    }

    /** New entries for the constant pool. Adding one gives its index. */
    private final class Additions {
        final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        private final DataOutputStream data = new DataOutputStream(buffer);
        int next = entries.length;

        int add(String text) throws IOException {
            data.writeByte(UTF8);
            data.writeUTF(text);
            return next++;
        }

        int add(int tag, int... indices) throws IOException {
            data.writeByte(tag);
            for (int index : indices) data.writeShort(index);
            return next++;
        }
    }

    /** The name in a Class or NameAndType entry. */
    private String nameOf(int index) throws IOException {
        return text(number(entries[index] + 1));
    }

    private String text(int index) throws IOException {
        int at = entries[index] + 1;
        return new DataInputStream(new ByteArrayInputStream(bytes, at, bytes.length - at)).readUTF();
    }

    private int number(int at) {
        return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
    }
}
