n = int(input())
g = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    g[u].append(v)
    g[v].append(u)
depth, queue = {1: 1}, [1]
for u in queue:
    for v in g[u]:
        if v not in depth:
            depth[v] = depth[u] + 1
            queue.append(v)
print(sum(depth.values()))
