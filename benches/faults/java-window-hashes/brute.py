n = int(input())
a = list(map(int, input().split()))
print(int(all(a[i] == a[n - n // 2 + i] for i in range(n // 2))))
