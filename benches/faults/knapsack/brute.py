n, limit = map(int, input().split())
packs = [(0, 0)]
for _ in range(n):
    w, v = map(int, input().split())
    packs += [(a + w, b + v) for a, b in packs]
print(max(b for a, b in packs if a <= limit))
