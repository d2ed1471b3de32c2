n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    kind, l, r, x = map(int, input().split())
    if kind == 3:
        part = a[l - 1:r]
        print(sum(part), min(part), max(part))
        continue
    for i in range(l - 1, r):
        a[i] = a[i] + x if kind == 1 else x
print(sum(a))
