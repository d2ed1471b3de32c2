n, q = map(int, input().split())
a = [0] * (n + 1)
for _ in range(q):
    kind, *rest = map(int, input().split())
    if kind == 2:
        print(a[rest[0]])
    else:
        for i in range(rest[0], rest[1] + 1):
            a[i] += rest[2]
