// Dijkstra's algorithm.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.StringJoiner;

public class Main {
    static final StreamTokenizer in =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), m = next();
        List<List<int[]>> roads = new ArrayList<>();
        for (int i = 0; i < n; i++) roads.add(new ArrayList<>());
        for (int i = 0; i < m; i++) {
            int u = next() - 1, v = next() - 1, w = next();
            roads.get(u).add(new int[] {v, w});
            roads.get(v).add(new int[] {u, w});
        }
        long[] distance = new long[n];
        Arrays.fill(distance, -1);
        PriorityQueue<long[]> queue = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
        queue.add(new long[] {0, 0});
        while (!queue.isEmpty()) {
            long[] nearest = queue.poll();
            int u = (int) nearest[1];
            if (distance[u] >= 0) continue;
            distance[u] = nearest[0];
            for (int[] road : roads.get(u)) queue.add(new long[] {nearest[0] + road[1], road[0]});
        }
        StringJoiner line = new StringJoiner(" ");
        for (long d : distance) line.add(Long.toString(d));
        System.out.println(line);
    }
}
