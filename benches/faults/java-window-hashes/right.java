import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int nextInt() throws IOException { in.nextToken(); return (int) in.nval; }
    public static void main(String[] args) throws IOException {
        int n = nextInt();
        int[] a = new int[n], h = new int[n + 1], power = new int[n + 1];
        power[0] = 1;
        for (int i = 0; i < n; i++) {
            a[i] = nextInt();
            h[i + 1] = h[i] * 131 + a[i];
            power[i + 1] = power[i] * 131;
        }
        for (int k = n - 1; k >= 0; k--) {
            boolean same = h[k] == h[n] - h[n - k] * power[k];
            for (int i = 0; same && i < k; i++) same = a[i] == a[n - k + i];
            if (same) { System.out.println(k); return; }
        }
    }
}
