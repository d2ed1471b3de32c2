// Fault: a swap moves the numbers of the fish and leaves their directions in the cells.

#include <stdio.h>
#include <string.h>

enum { EMPTY = 0, SHARK = -1 };

static const int dy[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
static const int dx[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

static int number[4][4], heading[4][4];
static int best;

static int outside(int y, int x) { return y < 0 || y > 3 || x < 0 || x > 3; }

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void swim(int y, int x) {
    int d = heading[y][x];
    while (outside(y + dy[d], x + dx[d]) || number[y + dy[d]][x + dx[d]] == SHARK) {
        d = d % 8 + 1;
    }
    heading[y][x] = d;
    swap(&number[y][x], &number[y + dy[d]][x + dx[d]]);
}

static void swim_all(void) {
    for (int n = 1; n <= 16; n++) {
        for (int i = 0; i < 16; i++) {
            if (number[i / 4][i % 4] == n) {
                swim(i / 4, i % 4);
                break;
            }
        }
    }
}

static void dfs(int y, int x, int sum) {
    int saved_number[4][4], saved_heading[4][4];
    memcpy(saved_number, number, sizeof number);
    memcpy(saved_heading, heading, sizeof heading);

    int d = heading[y][x];
    sum += number[y][x];
    if (sum > best) best = sum;
    number[y][x] = SHARK;
    swim_all();
    number[y][x] = EMPTY;

    for (int k = 1; k <= 3; k++) {
        int ny = y + dy[d] * k, nx = x + dx[d] * k;
        if (outside(ny, nx)) break;
        if (number[ny][nx] > 0) dfs(ny, nx, sum);
    }

    memcpy(number, saved_number, sizeof number);
    memcpy(heading, saved_heading, sizeof heading);
}

int main(void) {
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            if (scanf("%d %d", &number[y][x], &heading[y][x]) != 2) return 1;
        }
    }
    dfs(0, 0, 0);
    printf("%d\n", best);
    return 0;
}
