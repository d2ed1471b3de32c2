// Spends its time in arithmetic that only the optimising compiler makes fast.
public class Heavy {
    static final int SIZE = 300, MODULUS = 1_000_000_007;

    public static void main(String[] args) {
        int seed = new java.util.Scanner(System.in).nextInt();
        long[][] matrix = new long[SIZE][SIZE], square = new long[SIZE][SIZE];
        for (int i = 0; i < SIZE; i++) for (int j = 0; j < SIZE; j++) matrix[i][j] = (seed + 31L * i * j) % MODULUS;
        for (int i = 0; i < SIZE; i++)
            for (int k = 0; k < SIZE; k++)
                for (int j = 0; j < SIZE; j++) square[i][j] = (square[i][j] + matrix[i][k] * matrix[k][j]) % MODULUS;
        System.out.println(square[SIZE - 1][SIZE - 1] < 0 ? -1 : seed);
    }
}
