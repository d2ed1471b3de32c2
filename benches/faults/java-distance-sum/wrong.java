import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int nextInt() throws IOException { in.nextToken(); return (int) in.nval; }
    public static void main(String[] args) throws IOException {
        int n = nextInt();
        int[] seen = new int[21];
        int total = 0;
        for (int i = 0; i < n; i++) {
            int x = nextInt();
            for (int y = 1; y <= 20; y++) total += seen[y] * Math.abs(x - y);
            seen[x]++;
        }
        System.out.println(total);
    }
}
