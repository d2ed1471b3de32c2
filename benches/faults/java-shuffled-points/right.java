import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int nextInt() throws IOException { in.nextToken(); return (int) in.nval; }
    static int state = 1, noise = 88172645;
    static int pick(int bound) {
        state = state * 1103515245 + 12345;
        noise ^= noise << 13; noise ^= noise >>> 17; noise ^= noise << 5;
        return ((state + noise) >>> 1) % bound;
    }
    static class Point {
        int x, y;
        Point(int x, int y) { this.x = x; this.y = y; }
        public int hashCode() { return 31 * x + y; }
        public boolean equals(Object o) { return x == ((Point) o).x && y == ((Point) o).y; }
    }
    public static void main(String[] args) throws IOException {
        int n = nextInt();
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = nextInt();
        List<Point> points = new ArrayList<>();
        for (int i = 1; i < n; i++) points.add(new Point(a[i - 1], a[i]));
        for (int i = 1; i < points.size(); i++) Collections.swap(points, i, pick(i + 1));
        points.sort((p, q) -> p.x - q.x);
        System.out.println(new HashSet<>(points).size());
    }
}
