// Depth-first search on one board, which takes back every move from a journal.

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Scanner;

public class UndoMoves {
    // The board has a border of walls, so a row is six cells wide.
    static final int WALL = -1;
    static final int[] STEP = {-6, -7, -1, 5, 6, 7, 1, -5};

    static final int[] board = new int[36];
    static final int[] place = new int[17];
    static final int[] facing = new int[17];

    static void exchange(int a, int b) {
        int kept = board[a];
        board[a] = board[b];
        board[b] = kept;
        // Empty cells write to place[0], which nothing reads.
        place[board[a]] = a;
        place[board[b]] = b;
    }

    static int search(int shark) {
        int prey = board[shark];
        board[shark] = 0;

        Deque<int[]> journal = new ArrayDeque<>();
        for (int fish = 1; fish <= 16; fish++) {
            int from = place[fish];
            if (board[from] != fish) continue;
            journal.push(new int[] {fish, from, facing[fish]});
            while (board[from + STEP[facing[fish]]] == WALL || from + STEP[facing[fish]] == shark) {
                facing[fish] = (facing[fish] + 1) % 8;
            }
            exchange(from, from + STEP[facing[fish]]);
        }

        int best = 0;
        int step = STEP[facing[prey]];
        for (int cell = shark + step; board[cell] != WALL; cell += step) {
            if (board[cell] != 0) best = Math.max(best, search(cell));
        }

        for (int[] move : journal) {
            exchange(place[move[0]], move[1]);
            facing[move[0]] = move[2];
        }
        board[shark] = prey;
        return prey + best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Arrays.fill(board, WALL);
        for (int row = 1; row <= 4; row++) {
            for (int column = 1; column <= 4; column++) {
                int fish = in.nextInt();
                board[row * 6 + column] = fish;
                place[fish] = row * 6 + column;
                facing[fish] = in.nextInt() - 1;
            }
        }
        System.out.println(search(7));
    }
}
