/** Counts what a Java program runs. JudgeSettings is declared before it. */
final class JudgeCoverage implements JudgeSettings {
    private static final long[] HITS = new long[COUNTERS];
    private static long stepsLeft = BUDGET;
    private static final long[][] PLACES = new long[WATCHED][5];
    private static final int EQUAL = 0, ONE = 1, OTHER = 2, LARGEST = 3, LEFT = 4;
    private static long turn, chosenTurn, chosenValue;
    private static int mainsRunning;
    private static boolean reported;
    static int edit;

    static {
        if (SWITCHED) readSwitch();
    }

    private JudgeCoverage() {}

    private static void readSwitch() {
        try {
            byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("judge-switch"));
            String[] words = new String(bytes, "US-ASCII").trim().split(" ");
            edit = Integer.parseInt(words[0]);
            stepsLeft = Long.parseLong(words[1]);
            chosenTurn = Long.parseLong(words[2]);
            chosenValue = Long.parseLong(words[3]);
        } catch (java.io.IOException unreadable) {
            throw new IllegalStateException(unreadable);
        }
    }

    static int operand(int slot, int value) {
        return (int) operand(slot, (long) value);
    }

    static double operand(int slot, double value) {
        operand(slot, (long) value);
        return value;
    }

    static <T> T operand(int slot, T value) {
        return value;
    }

    static long operand(int slot, long value) {
        long[] place = PLACES[slot / 2];
        if (slot % 2 == 0) {
            place[LEFT] = value;
            place[LARGEST] = Math.max(place[LARGEST], Math.abs(value));
        } else if (place[LEFT] == value) {
            place[EQUAL]++;
        } else if (place[ONE] == place[OTHER] || Math.abs(place[LEFT] - value) < Math.abs(place[ONE] - place[OTHER])) {
            place[ONE] = place[LEFT];
            place[OTHER] = value;
        }
        return value;
    }

    static boolean angel(boolean value, Object... terms) {
        return angel(value ? 1L : 0L, terms) != 0;
    }

    static int angel(int value, Object... terms) {
        return (int) angel((long) value, terms);
    }

    /** Logs a value beside some terms, and puts the chosen value in its place on the chosen turn. */
    static long angel(long value, Object... terms) {
        if (++turn <= 32) {
            StringBuilder line = new StringBuilder("\n#judge-angel ").append(value);
            for (Object term : terms) line.append(' ').append(term instanceof Character ? (Object) (int) (Character) term : term);
            System.err.println(line);
        }
        return turn == chosenTurn ? chosenValue : value;
    }

    static void hit(int counter) {
        HITS[counter]++;
        if (--stepsLeft <= 0) {
            report(1);
            System.exit(124);
        }
    }

    /** Makes a statement of a choice between expressions. */
    static void discard(Object value) {}

    /** One `main` may call another. */
    static void enter() {
        mainsRunning++;
    }

    /** The work may be in a thread with a larger stack, which outlives `main`. */
    static void finish() {
        if (--mainsRunning > 0 || reported) return;
        Thread[] threads = new Thread[16];
        int count = Thread.enumerate(threads);
        for (int index = 0; index < count; index++) {
            if (threads[index] == Thread.currentThread() || threads[index].isDaemon()) continue;
            try {
                threads[index].join();
            } catch (InterruptedException interrupted) {
                break;
            }
        }
        report(0);
    }

    /** Goes around the argument of System.exit. */
    static int leave(int code) {
        report(0);
        return code;
    }

    private static synchronized void report(int cutOff) {
        if (reported) return;
        reported = true;
        StringBuilder line = new StringBuilder("\n#judge-operands ");
        for (long[] place : PLACES) {
            for (int figure = EQUAL; figure <= LARGEST; figure++) line.append(place[figure]).append(' ');
        }
        line.append("\n#judge-counts ").append(cutOff);
        for (long hits : HITS) line.append(' ').append(hits);
        System.err.print(line.append('\n'));
        System.err.flush();
    }
}
