/**
 * Prints the steps of a Java program among its output. JudgeTraceSettings is declared before it,
 * and language/trace/record.rs has the records.
 */
final class JudgeTrace implements JudgeTraceSettings {
    private static final int[] ROOM = {256, 24, 8, 8, 8};
    private static final java.io.PrintStream OUT = System.out;
    private static int steps;
    static int calls;

    private JudgeTrace() {}

    static void step(String kind, int line, int call) {
        boolean isOver = kind.equals("L") && ++steps > STEPS;
        OUT.print("\036" + (isOver ? "X" : kind) + line + " " + call + "\037");
        OUT.flush();
        if (isOver) Runtime.getRuntime().halt(0);
    }

    /** A writer is flushed, so that its text appears at the line that wrote it. */
    static void show(String label, Object value) {
        try {
            if (value instanceof java.io.Flushable) ((java.io.Flushable) value).flush();
            OUT.print("\036=" + label + "\034" + shown(value, 0) + "\037");
        } catch (java.io.IOException | ReflectiveOperationException | RuntimeException unreadable) {
            // The value is left out.
        }
    }

    private static boolean isList(Object value) {
        return value instanceof java.util.Collection || value != null && value.getClass().isArray();
    }

    private static String shown(Object value, int depth) throws ReflectiveOperationException {
        if (value instanceof Character) return "'" + (int) (Character) value;
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof Enum) {
            return String.valueOf(value);
        }
        if (depth + 1 >= ROOM.length) return "?";
        if (value instanceof CharSequence) {
            CharSequence text = (CharSequence) value;
            return shown(text.subSequence(0, Math.min(text.length(), ROOM[0] + 1)).toString().toCharArray(), 0);
        }
        java.util.List<Object> items = new java.util.ArrayList<>();
        String kind = "[";
        if (value instanceof java.util.Map) {
            kind = "{";
            for (java.util.Map.Entry<?, ?> entry : ((java.util.Map<?, ?>) value).entrySet()) {
                if (items.size() <= 2 * ROOM[1]) java.util.Collections.addAll(items, entry.getKey(), entry.getValue());
            }
        } else if (value instanceof java.util.Collection) {
            ((java.util.Collection<?>) value).stream().limit(ROOM[0] + 1).forEach(items::add);
        } else if (isList(value)) {
            int length = Math.min(java.lang.reflect.Array.getLength(value), ROOM[0] + 1);
            for (int index = 0; index < length; index++) items.add(java.lang.reflect.Array.get(value, index));
        } else {
            return value.getClass().getClassLoader() == null ? "?" : fieldsOf(value, depth);
        }
        int room = kind.equals("{") ? 2 * ROOM[1] : ROOM[depth + (!items.isEmpty() && isList(items.get(0)) ? 1 : 0)];
        StringBuilder text = new StringBuilder("\002").append(kind);
        for (Object item : items.subList(0, Math.min(room, items.size()))) text.append(shown(item, depth + 1)).append('\004');
        if (items.size() > room) text.append(kind.equals("{") ? "...\004\004" : "...\004");
        return text.append('\003').toString();
    }

    /** A reader or a writer of the program's own holds only buffers. */
    private static String fieldsOf(Object value, int depth) throws ReflectiveOperationException {
        StringBuilder text = new StringBuilder("\002<");
        for (java.lang.reflect.Field field : value.getClass().getDeclaredFields()) {
            if (java.io.Closeable.class.isAssignableFrom(field.getType())) return "?";
            if (field.isSynthetic() || java.lang.reflect.Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            text.append(field.getName()).append('\004').append(shown(field.get(value), depth + 1)).append('\004');
        }
        return text.append('\003').toString();
    }
}
