"""Wrong: the flood fill spreads only down and to the right."""
n, m = map(int, input().split())
land = {(r, c) for r in range(n) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
for start in sorted(land):
    islands += start in land
    pending = [start]
    while pending:
        r, c = pending.pop()
        if (r, c) in land:
            land.remove((r, c))
            pending += [(r + 1, c), (r, c + 1)]
print(islands)
