package judge_checks;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The arithmetic of a program whose ints have been made longs. A `site` is a file and a line.
 *
 * <p>The checked build and the twin compute the same values. The checked build reports where the
 * original overflows. The twin reports where its own result cannot be trusted.
 */
public final class Arithmetic {
    private static final boolean IS_TWIN = Boolean.getBoolean("judge.twin");
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();
    /** The program may replace System.err. */
    private static final PrintStream ERRORS =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true);

    private Arithmetic() {}

    public static long addInt(long a, long b, String site) {
        return IS_TWIN ? addLong(a, b, site) : checked(a, '+', b, a + b, site);
    }

    public static long subtractInt(long a, long b, String site) {
        return IS_TWIN ? subtractLong(a, b, site) : checked(a, '-', b, a - b, site);
    }

    public static long multiplyInt(long a, long b, String site) {
        return IS_TWIN ? multiplyLong(a, b, site) : checked(a, '*', b, a * b, site);
    }

    public static long addLong(long a, long b, String site) {
        long sum = a + b;
        if (b < 0 ? sum > a : sum < a) report(a, '+', b, site);
        return sum;
    }

    public static long subtractLong(long a, long b, String site) {
        long difference = a - b;
        if (b < 0 ? difference < a : difference > a) report(a, '-', b, site);
        return difference;
    }

    public static long multiplyLong(long a, long b, String site) {
        long product = a * b;
        // The product in floating point is close to the true one, and a wrapped one is far from it.
        if (!(fits(a) && fits(b)) && Math.abs((double) a * b - product) > 0x1p62) {
            report(a, '*', b, site);
        }
        return product;
    }

    /** For the value of `x++`. */
    public static long incremented(long old, String site) {
        addInt(old, 1, site);
        return old;
    }

    /** For the value of `x--`. */
    public static long decremented(long old, String site) {
        subtractInt(old, 1, site);
        return old;
    }

    /** For the result of an operation whose operands are not at hand. */
    public static long stored(long value, String site) {
        if (!IS_TWIN && !fits(value)) report(site);
        return value;
    }

    /** For a result that may be meant to wrap around, so that the wider one is no better. */
    public static long wrapping(long value, String site) {
        if (IS_TWIN && !fits(value)) report(site);
        return value;
    }

    /** Shifts as the original does. A program that drops bits counts on having 32 of them. */
    public static int shiftLeft(int value, long distance, String site) {
        return narrow((long) value << (distance & 31), site);
    }

    public static int narrow(long value, String site) {
        return (int) wrapping(value, site);
    }

    public static int[] narrow(long[] values, String site) {
        return Arrays.stream(values).mapToInt(value -> narrow(value, site)).toArray();
    }

    public static long[] widen(int[] values) {
        return Arrays.stream(values).asLongStream().toArray();
    }

    /** An Integer wherever the original has the same value, so that `equals` still holds. */
    public static Object box(long value) {
        return fits(value) ? (Object) (int) value : (Object) value;
    }

    private static boolean fits(long value) {
        return (int) value == value;
    }

    /** An operand that is too large has been reported where it arose. */
    private static long checked(long a, char operator, long b, long result, String site) {
        if (!fits(result) && fits(a) && fits(b)) report(a, operator, b, site);
        return result;
    }

    private static void report(long a, char operator, long b, String site) {
        if (isNew(site)) ERRORS.println("judge: overflow at " + site + " in " + a + " " + operator + " " + b);
    }

    private static void report(String site) {
        if (isNew(site)) ERRORS.println("judge: overflow at " + site);
    }

    /** A hash comes here at every step, and a look-up is much quicker than an insertion. */
    private static boolean isNew(String site) {
        return !REPORTED.contains(site) && REPORTED.add(site);
    }
}
