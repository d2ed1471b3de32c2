// Fault: the shark always eats the nearest fish in its line.

#include <stdint.h>
#include <stdio.h>

/* Four bits for each fish: the cell it is in, and its direction. Fish are counted from 0. */
typedef struct {
    uint64_t cells, directions;
    uint16_t eaten;
} School;

static int neighbour[16][8]; /* -1 off the board */

static int get(uint64_t word, int fish) { return (int)(word >> 4 * fish & 15); }

static void set(uint64_t *word, int fish, int value) {
    *word ^= (uint64_t)(get(*word, fish) ^ value) << 4 * fish;
}

static int occupant(const School *school, int cell) {
    for (int fish = 0; fish < 16; fish++) {
        if (!(school->eaten >> fish & 1) && get(school->cells, fish) == cell) return fish;
    }
    return -1;
}

static int feast(School school, int prey) {
    int shark = get(school.cells, prey), course = get(school.directions, prey);
    school.eaten |= (uint16_t)(1u << prey);

    for (int fish = 0; fish < 16; fish++) {
        if (school.eaten >> fish & 1) continue;
        int from = get(school.cells, fish), way = get(school.directions, fish);
        while (neighbour[from][way] < 0 || neighbour[from][way] == shark) way = (way + 1) & 7;
        int other = occupant(&school, neighbour[from][way]);
        if (other >= 0) set(&school.cells, other, from);
        set(&school.cells, fish, neighbour[from][way]);
        set(&school.directions, fish, way);
    }

    for (int cell = neighbour[shark][course]; cell >= 0; cell = neighbour[cell][course]) {
        int next = occupant(&school, cell);
        if (next >= 0) return prey + 1 + feast(school, next);
    }
    return prey + 1;
}

int main(void) {
    /* North, then counter-clockwise. Going right is going down a quarter turn later. */
    static const int down[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
    School school = {0, 0, 0};
    for (int cell = 0; cell < 16; cell++) {
        for (int way = 0; way < 8; way++) {
            unsigned row = cell / 4 + down[way], column = cell % 4 + down[(way + 6) & 7];
            neighbour[cell][way] = row < 4 && column < 4 ? (int)(row * 4 + column) : -1;
        }
        int number, direction;
        if (scanf("%d %d", &number, &direction) != 2) return 1;
        set(&school.cells, number - 1, cell);
        set(&school.directions, number - 1, direction - 1);
    }
    printf("%d\n", feast(school, occupant(&school, 0)));
    return 0;
}
