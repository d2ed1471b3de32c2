import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int nextInt() throws IOException { in.nextToken(); return (int) in.nval; }
    public static void main(String[] args) throws IOException {
        int n = nextInt();
        int odd = 0;
        for (int i = 0; i < n; i++) odd += nextInt() % 2;
        long pairs = odd * (n - odd);
        System.out.println(pairs);
    }
}
