import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import java.io.*;
import static java.lang.Math.*;

public class Constructs {
    static final int MOD = 1_000_000_007, K = 2 + 1;
    static int grid[][] = new int[K][K], count, steps[] = {1, -1};
    enum Side { LEFT(-1), RIGHT(count + 1); final int step; Side(int step) { this.step = step; } }
    record Point(int x, int[] rest) { int twice() { return x * 2; } }
    interface Op { int apply(int a, int b); }
    static class Edge implements Comparable<Edge> {
        int to, weight;
        Edge(int to, int weight) { this.to = to; this.weight = weight; }
        @Override public int compareTo(Edge o) { return weight - o.weight; }
        @Override public int hashCode() { return to * 1000003 + weight; }
    }
    static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
    static long gcd(long a, long b) { return b == 0 ? -a : gcd(b, a % b); }
    static String show(int[] a) { return "ints" + Arrays.toString(a); }
    static String show(long[] a) { return "longs" + Arrays.toString(a); }
    static int sum(int... all) { int s = 0; for (var x : all) s += x; return s; }
    static int square(int x) { return x * x; }
    static int next() { return count++; }
    static void say(Object... all) { System.out.println(Arrays.toString(all)); }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws IOException {
        int[] a = Arrays.stream(new BufferedReader(new InputStreamReader(System.in)).readLine().split(" "))
            .mapToInt(Integer::parseInt).toArray();
        int n = a.length, small = n - 2;
        List<Integer> list = new ArrayList<>(List.of(5, 1, n));
        list.remove(small);
        list.add(small + 1);
        say(list, list.contains(n), gcd(n, 6), gcd(4L, n), show(a.clone()), show(new long[] {n}), sum(n, 2));
        List<int[]>[] lists = new List[n];
        PriorityQueue<int[]> queue = new PriorityQueue<>((p, q) -> p[0] - q[0]);
        queue.add(new int[] {n, small});
        Arrays.sort(grid, new Comparator<int[]>() { public int compare(int[] p, int[] q) { return Integer.compare(p[0], q[0]); } });
        Map<Integer, Integer> seen = new HashMap<>();
        for (int i = 0; i < n; ++i) seen.put(i % 2, seen.getOrDefault(i % 2, 0) + 1);
        switch (n) { case K: say("three"); break; case K + 1: say("four"); default: }
        int word = switch (n % 2) { case 0 -> n * 2; default -> { yield n + 1; } };
        char letter = 'a' + K;
        letter += n;
        int bits = -n;
        bits >>>= 3; bits ^= bits << 13; bits <<= 33; bits >>= 1; bits |= 1 << 31;
        grid[next()][next()] += n; grid[n - 1][0] *= 2.5; grid[0][small]--;
        var total = 0;
        for (int x : list) total += // a comment
            x;
        Op op = (int p, int q) -> p * q + n;
        Integer boxed = n; boxed += small; boxed++;
        int[] cell = {0};
        list.forEach(x -> cell[0] += x);
        long wide = n; wide *= small + 1; wide <<= n;
        Arrays.fill(steps, max(n, abs(small)));
        say(seen, word, letter, (char) (letter + n), bits, ~bits, count, Arrays.deepToString(grid), total, op.apply(n, 2), boxed, cell[0], wide);
        say(Side.RIGHT.step, new Point(-n, a).twice(), new Edge(MOD, n) {}.hashCode(), queue.peek()[1], (int) (wide << 31), steps[1]);
        say(IntStream.range(0, n).map(Constructs::square).sum(), Arrays.stream(steps).max().getAsInt(), Arrays.hashCode(new int[] {-n}));
        System.out.printf("%x %c %s%n", -n, n + 64, Integer.toString(n, 2) + Integer.toString(n) + (n > 2 ? n : "none"));
        int answer = 0;
        for (int x : a) answer += x;
        System.out.println(new StringBuilder().append(Math.max(answer, Integer.MIN_VALUE)));
    }
}
