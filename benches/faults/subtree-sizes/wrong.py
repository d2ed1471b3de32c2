import sys
import threading
sys.setrecursionlimit(20000)
threading.stack_size(128 << 20)
n = int(input())
g = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v = map(int, line.split())
    g[u].append(v)
    g[v].append(u)
size = [1] * (n + 1)
def visit(u, parent):
    for v in g[u]:
        if v != parent:
            visit(v, u)
            size[u] += size[v]
def main():
    visit(1, 0)
    print(sum(size[1:]))
threading.Thread(target=main).start()
