n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
total = 0
for s in range(1, n + 1):
    d = {s: 0}
    for _ in range(n):
        for u, v, w in edges:
            if u in d and d[u] + w < d.get(v, 10**18):
                d[v] = d[u] + w
    total += sum(d.values())
print(total)
