n = int(input())
a = list(map(int, input().split()))
pairs = list(zip(a, a[1:]))
print(sum(pair not in pairs[:i] for i, pair in enumerate(pairs)))
