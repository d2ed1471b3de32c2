// Fault: a fish that was pushed aside in a swap counts as having moved, and loses its turn.

#include <array>
#include <cstdio>
#include <queue>
#include <utility>

using namespace std;

// Cells are numbered 0 to 15 in reading order.
struct State {
    array<int, 16> fishAt;  // 0 for an empty cell
    array<int, 17> cellOf;  // -1 for an eaten fish
    array<int, 17> dirOf;
    int shark, sharkDir, score;
};

const pair<int, int> DELTA[8] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                                 {1, 0},  {1, 1},   {0, 1},  {-1, 1}};

// The cell that lies `steps` away, or -1 off the board.
int ahead(int cell, int dir, int steps) {
    int x = cell / 4 + DELTA[dir].first * steps;
    int y = cell % 4 + DELTA[dir].second * steps;
    return x < 0 || x > 3 || y < 0 || y > 3 ? -1 : x * 4 + y;
}

State eat(State s, int cell) {
    int prey = s.fishAt[cell];
    s.score += prey;
    s.shark = cell;
    s.sharkDir = s.dirOf[prey];
    s.fishAt[cell] = 0;
    s.cellOf[prey] = -1;
    return s;
}

void shuffleFish(State &s) {
    array<bool, 17> moved{};
    for (int f = 1; f <= 16; f++) {
        int from = s.cellOf[f];
        if (from < 0 || moved[f]) continue;
        int to = ahead(from, s.dirOf[f], 1);
        while (to < 0 || to == s.shark) {
            s.dirOf[f] = (s.dirOf[f] + 1) % 8;
            to = ahead(from, s.dirOf[f], 1);
        }
        int other = s.fishAt[to];
        if (other) s.cellOf[other] = from;
        moved[other] = true;
        s.cellOf[f] = to;
        s.fishAt[from] = other;
        s.fishAt[to] = f;
    }
}

int main() {
    State start{};
    for (int cell = 0; cell < 16; cell++) {
        int f, d;
        if (scanf("%d %d", &f, &d) != 2) return 1;
        start.fishAt[cell] = f;
        start.cellOf[f] = cell;
        start.dirOf[f] = d - 1;
    }

    int answer = 0;
    queue<State> open;
    open.push(eat(start, 0));
    while (!open.empty()) {
        State s = open.front();
        open.pop();
        if (s.score > answer) answer = s.score;
        shuffleFish(s);
        for (int steps = 1; steps < 4; steps++) {
            int cell = ahead(s.shark, s.sharkDir, steps);
            if (cell >= 0 && s.fishAt[cell]) open.push(eat(s, cell));
        }
    }
    printf("%d\n", answer);
}
