import java.io.*;
import java.util.*;

class Directions {
    static final int[] DX = {-1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] DY = {0, -1, -1, -1, 0, 1, 1, 1};
}

class Input {
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }
}

class Scores {
    static List<Integer> all = new ArrayList<>();
}

public class Statics {
    static boolean inside(int x, int y) {
        return x >= 0 && x < 4 && y >= 0 && y < 4;
    }

    static void eat(int[] cells, int[] dirs, int shark, int score) {
        int[] cell = cells.clone(), dir = dirs.clone();
        int heading = dir[cell[shark]];
        score += cell[shark];
        cell[shark] = 0;
        Scores.all.add(score);
        for (int fish = 1; fish <= 16; fish++) {
            int at = 0;
            while (at < 16 && cell[at] != fish) at++;
            for (int turn = 0; at < 16 && turn < 8; turn++) {
                int d = (dir[fish] + turn) % 8, x = at / 4 + Directions.DX[d], y = at % 4 + Directions.DY[d];
                if (!inside(x, y) || x * 4 + y == shark) continue;
                dir[fish] = d;
                cell[at] = cell[x * 4 + y];
                cell[x * 4 + y] = fish;
                break;
            }
        }
        for (int step = 1; step < 4; step++) {
            int x = shark / 4 + Directions.DX[heading] * step, y = shark % 4 + Directions.DY[heading] * step;
            if (inside(x, y) && cell[x * 4 + y] != 0) eat(cell, dir, x * 4 + y, score);
        }
    }

    public static void main(String[] args) throws IOException {
        int[] cell = new int[16], dir = new int[17];
        for (int i = 0; i < 16; i++) {
            cell[i] = Input.next();
            dir[cell[i]] = Input.next() - 1;
        }
        eat(cell, dir, 0, 0);
        System.out.println(Collections.max(Scores.all));
    }
}
