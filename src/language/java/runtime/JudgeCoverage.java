/** Counts what a Java program runs. JudgeSettings is declared before it. */
final class JudgeCoverage implements JudgeSettings {
    private static final long[] HITS = new long[COUNTERS];
    private static long stepsLeft = BUDGET;
    private static int mainsRunning;
    private static boolean reported;
    static int edit;

    static {
        if (SWITCHED) readSwitch();
    }

    private JudgeCoverage() {}

    private static void readSwitch() {
        byte[] bytes = new byte[64];
        try (java.io.FileInputStream file = new java.io.FileInputStream("judge-switch")) {
            String[] words = new String(bytes, 0, file.read(bytes), "US-ASCII").split(" ");
            edit = Integer.parseInt(words[0]);
            stepsLeft = Long.parseLong(words[1]);
        } catch (java.io.IOException unreadable) {
            System.exit(125);
        }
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
        StringBuilder line = new StringBuilder("\n#judge-counts ").append(cutOff);
        for (long hits : HITS) line.append(' ').append(hits);
        System.err.print(line.append('\n'));
        System.err.flush();
    }
}
