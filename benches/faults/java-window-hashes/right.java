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
        int half = n / 2;
        boolean same = h[half] == h[n] - h[n - half] * power[half];
        for (int i = 0; same && i < half; i++) same = a[i] == a[n - half + i];
        System.out.println(same ? 1 : 0);
    }
}
