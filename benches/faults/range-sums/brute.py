n, k = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(k):
    l, r = map(int, input().split())
    print(sum(a[l - 1:r]))
