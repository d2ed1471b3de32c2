import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int nextInt() throws IOException { in.nextToken(); return (int) in.nval; }
    public static void main(String[] args) throws IOException {
        int n = nextInt();
        int[] prefix = new int[100000];
        for (int i = 1; i <= n; i++) prefix[i] = prefix[i - 1] + nextInt();
        int best = prefix[n];
        for (int i = 1; i <= n; i++) best = Math.min(best, Math.abs(prefix[n] - 2 * prefix[i]));
        System.out.println(best);
    }
}
