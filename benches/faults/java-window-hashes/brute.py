n = int(input())
a = list(map(int, input().split()))
print(max(k for k in range(n) if a[:k] == a[n - k:]))
