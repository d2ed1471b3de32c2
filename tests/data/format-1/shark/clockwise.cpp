// Fault: a blocked fish turns clockwise.

#include <algorithm>
#include <iostream>

struct Fish {
    int row, col, dir;
    bool alive;
};

struct Sea {
    int cell[4][4];  // 0 where there is no fish
    Fish fish[17];
};

const int DR[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int DC[8] = {0, -1, -1, -1, 0, 1, 1, 1};

bool inside(int row, int col) { return row >= 0 && row < 4 && col >= 0 && col < 4; }

void moveFish(Sea &sea, int sharkRow, int sharkCol) {
    for (int id = 1; id <= 16; id++) {
        Fish &fish = sea.fish[id];
        if (!fish.alive) continue;
        for (int turn = 0; turn < 8; turn++) {
            int dir = (fish.dir + 8 - turn) % 8;
            int row = fish.row + DR[dir], col = fish.col + DC[dir];
            if (!inside(row, col) || (row == sharkRow && col == sharkCol)) continue;
            int other = sea.cell[row][col];
            if (other != 0) {
                sea.fish[other].row = fish.row;
                sea.fish[other].col = fish.col;
            }
            std::swap(sea.cell[row][col], sea.cell[fish.row][fish.col]);
            fish = {row, col, dir, true};
            break;
        }
    }
}

// The most that the shark eats from the moment it lands on this cell.
int hunt(Sea sea, int row, int col) {
    int meal = sea.cell[row][col];
    int dir = sea.fish[meal].dir;
    sea.fish[meal].alive = false;
    sea.cell[row][col] = 0;
    moveFish(sea, row, col);

    int rest = 0;
    for (int step = 1; step <= 3; step++) {
        int r = row + DR[dir] * step, c = col + DC[dir] * step;
        if (!inside(r, c)) break;
        if (sea.cell[r][c] == 0) continue;
        rest = std::max(rest, hunt(sea, r, c));
    }
    return meal + rest;
}

int main() {
    Sea sea{};
    for (int row = 0; row < 4; row++) {
        for (int col = 0; col < 4; col++) {
            int id, dir;
            std::cin >> id >> dir;
            sea.cell[row][col] = id;
            sea.fish[id] = {row, col, dir - 1, true};
        }
    }
    std::cout << hunt(sea, 0, 0) << '\n';
}
