# Fault: a fish turns away from a larger fish, as it does from the shark.

import sys

MOVES = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]
CELLS = [(row, col) for row in range(4) for col in range(4)]


def swim(sea, shark):
    for number in sorted(number for number, _ in sea.values()):
        here = next(cell for cell in sea if sea[cell][0] == number)
        _, way = sea.pop(here)
        for _ in range(8):
            there = (here[0] + MOVES[way][0], here[1] + MOVES[way][1])
            if there in CELLS and there != shark and sea.get(there, (0, 0))[0] < number:
                break
            way = (way + 1) % 8
        else:
            there = here
        if there in sea:
            sea[here] = sea[there]
        sea[there] = (number, way)


def main():
    values = list(map(int, sys.stdin.read().split()))
    start = {cell: (values[2 * i], values[2 * i + 1] - 1) for i, cell in enumerate(CELLS)}
    best = 0
    stack = [(start, (0, 0), 0)]
    while stack:
        sea, shark, score = stack.pop()
        number, way = sea.pop(shark)
        score += number
        best = max(best, score)
        swim(sea, shark)
        line = [(shark[0] + MOVES[way][0] * k, shark[1] + MOVES[way][1] * k) for k in (1, 2, 3)]
        targets = [cell for cell in line if cell in sea]
        stack.extend((dict(sea), cell, score) for cell in targets)
    print(best)


main()
