// Fault: the shark reads the number of the fish ahead without checking that there is one, and
// throws on an empty cell.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class NullFish {
    static class Fish {
        final int number;
        int dir;

        Fish(int number, int dir) {
            this.number = number;
            this.dir = dir;
        }
    }

    static final int[] dx = {-1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] dy = {0, -1, -1, -1, 0, 1, 1, 1};
    static int max = 0;

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        Fish[][] map = new Fish[4][4];
        for (int x = 0; x < 4; x++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int y = 0; y < 4; y++) {
                int number = Integer.parseInt(st.nextToken());
                map[x][y] = new Fish(number, Integer.parseInt(st.nextToken()) - 1);
            }
        }
        dfs(map, 0, 0, 0);
        System.out.println(max);
    }

    static void dfs(Fish[][] map, int sx, int sy, int sum) {
        Fish eaten = map[sx][sy];
        map[sx][sy] = null;
        sum += eaten.number;
        max = Math.max(max, sum);
        for (int number = 1; number <= 16; number++) move(map, number, sx, sy);

        int d = eaten.dir;
        for (int x = sx + dx[d], y = sy + dy[d]; inRange(x, y); x += dx[d], y += dy[d]) {
            if (map[x][y].number > 0) dfs(copy(map), x, y, sum);
        }
    }

    static void move(Fish[][] map, int number, int sx, int sy) {
        for (int x = 0; x < 4; x++) {
            for (int y = 0; y < 4; y++) {
                Fish fish = map[x][y];
                if (fish == null || fish.number != number) continue;
                for (int i = 0; i < 8; i++) {
                    int d = (fish.dir + i) % 8;
                    int nx = x + dx[d], ny = y + dy[d];
                    if (!inRange(nx, ny) || (nx == sx && ny == sy)) continue;
                    fish.dir = d;
                    map[x][y] = map[nx][ny];
                    map[nx][ny] = fish;
                    break;
                }
                return;
            }
        }
    }

    static Fish[][] copy(Fish[][] map) {
        Fish[][] copy = new Fish[4][4];
        for (int x = 0; x < 4; x++) {
            for (int y = 0; y < 4; y++) {
                if (map[x][y] != null) copy[x][y] = new Fish(map[x][y].number, map[x][y].dir);
            }
        }
        return copy;
    }

    static boolean inRange(int x, int y) {
        return 0 <= x && x < 4 && 0 <= y && y < 4;
    }
}
