"""Gives each land cell the least label among its neighbours, until nothing changes."""
n, m = map(int, input().split())
rows = [input() for _ in range(n)]
label = {(r, c): (r, c) for r in range(n) for c in range(m) if rows[r][c] == "#"}
before = None
while label != before:
    before = dict(label)
    for r, c in label:
        near = [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        label[r, c] = min(label[cell] for cell in near if cell in label)
print(len(set(label.values())))
